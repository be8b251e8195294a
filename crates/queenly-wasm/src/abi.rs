//! What the worker sees. It writes a request where `reserve` says, calls `ask`, and gets `answer` called.

#![allow(unsafe_code)]

use std::cell::RefCell;

use crate::Engine;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn progress(fraction: f64);
    /// Only reads the bytes, and only during the call.
    safe fn answer(start: *const u8, length: usize);
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static ENGINE: RefCell<Engine> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        request.resize(length, 0);
        request.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn ask() {
    // A panic would otherwise reach the page as a trap with no words.
    std::panic::set_hook(Box::new(|panic| {
        send(&serde_json::json!({"failure": {"kind": "engine", "cause": panic.to_string()}}).to_string());
    }));
    let request = REQUEST.take();
    send(&ENGINE.with_borrow_mut(|engine| engine.answer(&request, &|fraction| progress(fraction))));
}

fn send(text: &str) {
    answer(text.as_ptr(), text.len());
}
