//! Any bytes are refused, or load as a model that has no changes against itself and builds without a broken link.

#![no_main]

use apiref::build::{Sources, build, model};
use apiref::config::Config;
use apiref::load::Input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("spec");
    std::fs::write(&path, bytes).unwrap();
    let (inputs, config) = (vec![Input::Path(path)], Config::default());
    if let Ok(loaded) = model(&inputs, &config) {
        assert_eq!(apiref::diff::diff(&loaded.api, &loaded.api), []);
        let built = build(&config, &Sources::new(inputs, []).unwrap()).unwrap();
        for warning in built.warnings {
            assert!(!["broken-link", "repeated-id"].contains(&warning.code), "{warning:?}");
        }
    }
});
