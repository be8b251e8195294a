use super::Solutions;
use crate::Control;
use crate::testing::kernels;

/// The first `most` solutions, by comparing each queen with every queen above.
fn reference(size: u32, most: usize, queens: &mut Vec<u32>, found: &mut Vec<Vec<u32>>) {
    if queens.len() == size as usize {
        found.push(queens.clone());
    }
    for column in 0..size {
        let safe = (1..)
            .zip(queens.iter().rev())
            .all(|(up, &above)| above != column && above.abs_diff(column) != up);
        if safe && found.len() < most {
            queens.push(column);
            reference(size, most, queens, found);
            queens.pop();
        }
    }
}

#[test]
fn every_kernel_lists_what_the_reference_does() {
    let kernels = kernels("every_kernel_lists_what_the_reference_does");
    for (size, most) in
        (1..=12).map(|size| (size, usize::MAX)).chain([(13, 20_000), (17, 2000), (21, 50), (25, 3)])
    {
        let mut expected = Vec::new();
        reference(size, most, &mut Vec::new(), &mut expected);
        for (&kernel, threads) in kernels.iter().flat_map(|kernel| [(kernel, 1), (kernel, 3)]) {
            let solutions =
                Solutions::start(size.into(), false, kernel, &Control::new().with_threads(threads)).unwrap();
            let listed: Vec<_> =
                solutions.take(most).map(|solution| solution.unwrap().into_columns()).collect();
            assert!(listed == expected, "size {size}, {kernel}, {threads} threads");
        }
    }
}

#[test]
fn a_stopped_list_says_so_once_and_ends() {
    let control = Control::new();
    let mut solutions = Solutions::new(16, &control).unwrap();
    assert!(solutions.next().unwrap().is_ok());
    control.stop();
    assert!(matches!(solutions.find_map(Result::err), Some(crate::Error::Stopped)));
    assert!(solutions.next().is_none());
}
