//! The network's weights. A computer has them built in, and a browser fetches them apart from the program.

/// Aligned for the floats among them.
#[cfg(not(target_family = "wasm"))]
pub fn weights() -> &'static [u8] {
    #[repr(C, align(64))]
    struct Aligned<Bytes: ?Sized>(Bytes);
    static WEIGHTS: &Aligned<[u8]> = &Aligned(*include_bytes!("../../model/weights.data"));
    &WEIGHTS.0
}

static GIVEN: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();

/// A browser calls this before anything is read.
pub fn give_weights(bytes: Vec<u8>) {
    drop(GIVEN.set(bytes));
}

#[cfg(target_family = "wasm")]
pub fn weights() -> &'static [u8] {
    GIVEN.get().map_or(&[], Vec::as_slice)
}
