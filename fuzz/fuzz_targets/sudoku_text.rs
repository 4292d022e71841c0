//! Any bytes give puzzles or errors, and a puzzle that was read is read the same from its own line.

#![no_main]

use unpuzzle_sudoku::format::parse;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let records = parse(text);
    assert!(!records.is_empty());
    for record in records {
        match record {
            Ok(record) => {
                let givens = record.position.givens();
                let again = parse(givens.to_string().as_bytes())
                    .remove(0)
                    .expect("a puzzle's own line is readable");
                assert_eq!(again.position.givens().digits(), givens.digits());
            }
            Err(error) => assert!(error.to_string().starts_with("line ")),
        }
    }
});
