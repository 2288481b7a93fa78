//! Tilewright for Godot 4. It converts values and calls the library; it generates nothing.
//!
//! The doc comments on classes and their members become the editor's help, so they use Godot's
//! `[method name]` links.

#![allow(rustdoc::broken_intra_doc_links, reason = "the links are Godot's")]

mod chunk_view;
mod convert;
mod engine_classes;
mod error;
mod generator;
mod job;
mod library;
mod map;
mod noise;
mod painting;
mod prelude;
mod records;
mod settings;
mod sheet;
mod streamer;
mod terrain_grid;
mod tileset;
mod torus;
mod world;

/// The entry point. Its symbol is unique, because iOS links every extension into one executable.
#[expect(unsafe_code, reason = "this is the C boundary")]
mod entry {

    use crate::generator::registration;
    use crate::prelude::*;

    struct Extension;

    // SAFETY: the extension's own threads touch no engine object, and end before it is unloaded.
    #[gdextension(entry_symbol = tilewright_gdextension_init)]
    unsafe impl ExtensionLibrary for Extension {
        fn on_stage_init(stage: InitStage) {
            match stage {
                InitStage::Scene => registration::register_settings(),
                InitStage::Editor => registration::register_help(),
                _ => {}
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                tilewright::runtime::job::stop_all();
            }
        }
    }
}
