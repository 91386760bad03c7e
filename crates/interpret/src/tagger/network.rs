//! Runs the network. It is loaded when the first capture is read, and its weights are used where they lie.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value, op_registry};
use strum::VariantArray;

use super::input::Window;
use super::{Kind, Role};

const KINDS: usize = Kind::VARIANTS.len() + 1;
const ROLES: usize = Role::VARIANTS.len() + 1;
/// About 4 MiB.
const MOST_REMEMBERED_TOKENS: usize = 15_000;

/// What the network makes of one token. The first of each list is the chance of no kind, or no role.
#[derive(Debug, Clone)]
pub struct Chances {
    pub kinds: [f32; KINDS],
    pub roles: [f32; ROLES],
    pub begins_item: f32,
    pub begins_value: f32,
}

static NETWORK: LazyLock<(Model, RunOptions)> = LazyLock::new(|| {
    let operators = op_registry!(
        Add,
        Cast,
        Div,
        DynamicQuantizeLinear,
        Gather,
        Gelu,
        LayerNormalization,
        MatMul,
        MatMulInteger,
        Mul,
        Pad,
        ReduceSum,
        Reshape,
        Softmax,
        Transpose
    );
    let mut options = ModelOptions::with_ops(operators);
    options.external_data_static("weights.data", super::weights());
    let model = options.load_static_slice(include_bytes!("../../model/graph.onnx"));
    // A capture is too short to gain from more threads.
    let pool = Some(Arc::new(ThreadPool::with_num_threads(1)));
    (model.expect("the network that is built in loads"), RunOptions::default().with_thread_pool(pool))
});

/// A capture is read as it is typed, as it is saved, and again whenever the ledger changes.
#[derive(Default)]
struct Memory {
    by_hash: HashMap<u64, Vec<Chances>>,
    tokens: usize,
}

static MEMORY: LazyLock<Mutex<Memory>> = LazyLock::new(Mutex::default);

/// One for each of the window's tokens.
pub fn chances(window: &Window) -> Vec<Chances> {
    let mut hasher = DefaultHasher::new();
    window.pieces.hash(&mut hasher);
    let (hash, memory) = (hasher.finish(), || MEMORY.lock().unwrap_or_else(PoisonError::into_inner));
    if let Some(chances) = memory().by_hash.get(&hash) {
        return chances.clone();
    }
    let scores = run(window).expect("the network that is built in reads any window");
    let rows = scores.as_chunks::<{ KINDS + ROLES + 2 }>().0;
    let chances: Vec<_> = window.tokens.iter().map(|&(_, piece)| Chances::new(&rows[piece])).collect();

    let mut memory = memory();
    if memory.tokens > MOST_REMEMBERED_TOKENS {
        *memory = Memory::default();
    }
    memory.tokens += chances.len();
    memory.by_hash.insert(hash, chances.clone());
    chances
}

fn run(window: &Window) -> Result<Vec<f32>, Box<dyn std::error::Error>> {
    let (model, options) = &*NETWORK;
    let placed =
        window.pieces.iter().zip(0..).flat_map(|(piece, place)| piece.iter().copied().chain([place]));
    let input = Value::from_shape([window.pieces.len(), 6], placed.collect::<Vec<_>>())?;
    Ok(model.run_one(input.into(), Some(options.clone()))?.into_shape_vec::<f32, 2>()?.1)
}

impl Chances {
    fn new(scores: &[f32]) -> Self {
        let sigmoid = |score: f32| 1.0 / (1.0 + (-score).exp());
        Self {
            kinds: softmax(scores),
            roles: softmax(&scores[KINDS..]),
            begins_item: sigmoid(scores[KINDS + ROLES]),
            begins_value: sigmoid(scores[KINDS + ROLES + 1]),
        }
    }
}

fn softmax<const COUNT: usize>(scores: &[f32]) -> [f32; COUNT] {
    let most = scores[..COUNT].iter().copied().fold(f32::MIN, f32::max);
    let weights: [f32; COUNT] = std::array::from_fn(|at| (scores[at] - most).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}
