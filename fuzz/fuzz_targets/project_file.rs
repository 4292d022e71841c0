//! A `project.json` that is accepted can be described, laid out, ranked, solved and saved again.

#![no_main]

use unpuzzle_jigsaw::pictures::Layout;
use unpuzzle_jigsaw::project::Jigsaw;
use unpuzzle_vision::Silent;

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let Ok(mut jigsaw) = Jigsaw::from_json(json) else { return };
    check(&jigsaw);
    assert!(jigsaw.candidates_for(0, 3).map_or(true, |choices| choices.len() <= 3));
    jigsaw.solve(&Silent).expect("nothing cancels it");
    check(&jigsaw);
});

fn check(jigsaw: &Jigsaw) {
    assert!(jigsaw.steps().len() <= jigsaw.report().pieces.len());
    assert!(Layout::of(jigsaw).pieces.len() <= jigsaw.pieces().len());
    let again = Jigsaw::from_json(&jigsaw.to_json()).expect("a saved project is readable");
    assert_eq!(again.pieces().len(), jigsaw.pieces().len());
}
