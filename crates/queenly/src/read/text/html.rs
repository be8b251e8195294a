//! The elements of a page as a flat list, and its visible text.

use logos::Logos;

/// An element is closed by an end tag among so many open ones. The others, such as `<br>`, never are.
const DEEPEST: usize = 16;

/// A sentence runs on through these elements.
const INLINE: &str = "a abbr b big code em font i img mark small span strong sub sup u var";

#[derive(Logos, PartialEq)]
enum Token {
    #[regex(r#"<[a-zA-Z]([^<>"']|"[^"]*"|'[^'<>]*')*>"#)]
    Start,
    #[regex(r"</[a-zA-Z][^<>]*>")]
    End,
    #[token("<!--")]
    Comment,
    #[regex(r"<[!?][a-zA-Z][^<>]*>")]
    Declaration,
    #[regex(r"[^<]+")]
    Text,
}

#[derive(Logos)]
#[logos(skip r"[ \t\n/<>]+")]
enum Attribute {
    #[regex(r#"[^ \t\n/<>="']+(=("[^"]*"|'[^']*'|[^ \t\n>"']+))?"#)]
    Pair,
}

pub(in crate::read) struct Element<'a> {
    pub(in crate::read) line: u64,
    /// In small letters.
    pub(in crate::read) name: String,
    attributes: Vec<(&'a str, &'a str)>,
    /// There is text or an image inside it.
    pub(in crate::read) has_content: bool,
}

impl<'a> Element<'a> {
    fn of(tag: &'a str, line: u64) -> Self {
        let pairs = Attribute::lexer(tag).spanned().map(|(_, span)| &tag[span]);
        let mut pairs = pairs.map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let name = pairs.next().unwrap_or_default().0.to_lowercase();
        let attributes = pairs.map(|(name, value)| (name, value.trim_matches(['"', '\'']))).collect();
        Self { line, name, attributes, has_content: false }
    }

    pub(in crate::read) fn get(&self, name: &str) -> Option<&'a str> {
        self.attributes.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }

    /// The last rule of its own style that has one of these names.
    pub(in crate::read) fn style(&self, names: &[&str]) -> Option<&'a str> {
        let mut rules = self.get("style")?.split(';').filter_map(|rule| rule.split_once(':'));
        let (_, value) =
            rules.rfind(|(own, _)| names.iter().any(|name| own.trim().eq_ignore_ascii_case(name)))?;
        Some(value.trim())
    }

    /// The first `data-` attribute with one of these names.
    pub(in crate::read) fn data(&self, names: &[&str]) -> Option<&'a str> {
        let is_named = |own: &str| own.strip_prefix("data-").is_some_and(|name| names.contains(&name));
        self.attributes.iter().find(|(own, _)| is_named(own)).map(|&(_, value)| value)
    }
}

/// Each paragraph of text has its line. Scripts, styles and comments are left out.
pub(in crate::read) fn parse(text: &str) -> (Vec<Element<'_>>, Vec<(u64, String)>) {
    let (mut elements, mut words, mut open) =
        (Vec::<Element>::new(), Vec::<(u64, String)>::new(), Vec::new());
    let (mut lexer, mut line, mut runs_on) = (Token::lexer(text), 1, false);
    let is_inline = |name: &str| INLINE.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    while let Some(token) = lexer.next() {
        let (slice, mut raw_until, mut is_content) = (lexer.slice(), None, false);
        match token {
            Ok(Token::Start) => {
                let element = Element::of(slice, line);
                runs_on &= is_inline(&element.name);
                is_content = matches!(&element.name[..], "svg" | "img");
                raw_until = matches!(&element.name[..], "script" | "style")
                    .then(|| format!("</{}", &slice[1..=element.name.len()]));
                open.push(elements.len());
                elements.push(element);
            }
            Ok(Token::End) => {
                let name = slice[2..slice.len() - 1].trim();
                runs_on &= is_inline(name);
                let is_closed = |&at: &usize| name.eq_ignore_ascii_case(&elements[at].name);
                let depth = open.iter().rev().take(DEEPEST).position(is_closed);
                open.truncate(open.len() - depth.map_or(0, |depth| depth + 1));
            }
            Ok(Token::Comment) => raw_until = Some("-->".into()),
            Ok(Token::Text) if !slice.replace("&nbsp;", "").trim().is_empty() => {
                is_content = true;
                let run = slice.replace("&nbsp;", " ").split_whitespace().collect::<Vec<_>>().join(" ");
                match words.last_mut().filter(|_| runs_on) {
                    Some((_, paragraph)) => paragraph.extend([" ", &run]),
                    None => words.push((line, run)),
                }
                runs_on = true;
            }
            _ => {}
        }
        open.iter().rev().take(DEEPEST).for_each(|&at| elements[at].has_content |= is_content);
        if let Some(end) = raw_until {
            let (rest, kept) = (lexer.remainder(), if end == "-->" { end.len() } else { 0 });
            lexer.bump(rest.find(&end).map_or(rest.len(), |at| at + kept));
        }
        line += lexer.slice().matches('\n').count() as u64;
    }
    (elements, words)
}
