//! Runs a stack of convolutions. `train/scan/networks.py` has the stacks, and writes their weights.

use half::f16;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, linalg::general_mat_mul};

/// Places whose inputs are gathered for one multiplication. That many stay in the processor's cache.
const BATCH: usize = 192;

/// Values by row, then column, then channel.
#[derive(Clone)]
pub(crate) struct Grid {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    pub values: Vec<f32>,
}

impl Grid {
    pub fn at(&self, x: usize, y: usize) -> &[f32] {
        &self.values[(y * self.width + x) * self.channels..][..self.channels]
    }
}

/// A convolution along one axis.
#[derive(Clone, Copy)]
struct Axis {
    kernel: usize,
    stride: usize,
    dilation: usize,
    padding: usize,
}

impl Axis {
    fn outputs(self, inputs: usize) -> usize {
        let reach = self.dilation * (self.kernel - 1) + 1;
        (inputs + 2 * self.padding).checked_sub(reach).map_or(0, |spare| spare / self.stride + 1)
    }

    /// The input under one tap of the kernel, unless that is in the padding.
    fn input(self, output: usize, tap: usize, inputs: usize) -> Option<usize> {
        (output * self.stride + tap * self.dilation).checked_sub(self.padding).filter(|&input| input < inputs)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Finish {
    Plain,
    Rectified,
    /// Rectified, and added to the layer's input.
    Residual,
}

struct Layer {
    down: Axis,
    across: Axis,
    finish: Finish,
    /// A row for each tap and input channel, and a column for each output channel.
    weights: Array2<f32>,
    biases: Vec<f32>,
}

impl Layer {
    fn parse(words: &mut impl Iterator<Item = u16>) -> Option<Self> {
        let header: Vec<usize> = words.take(11).map(usize::from).collect();
        let [inputs, outputs, ref axes @ .., finish] = <[usize; 11]>::try_from(header).ok()?;
        let axis =
            |at: usize| Axis { kernel: axes[at], stride: axes[at + 2], dilation: axes[at + 4], padding: axes[at + 6] };
        let down = axis(0);
        let across = axis(1);
        let taps = down.kernel * across.kernel * inputs;
        let mut floats = |count| words.take(count).map(|bits| f16::from_bits(bits).to_f32()).collect::<Vec<f32>>();
        let weights = Array2::from_shape_vec((taps, outputs), floats(taps * outputs)).ok()?;
        let finish = *[Finish::Plain, Finish::Rectified, Finish::Residual].get(finish)?;
        Some(Self { down, across, finish, weights, biases: floats(outputs) })
    }

    /// Copies what the kernel covers at one place of the output.
    fn gather(&self, input: &Grid, x: usize, y: usize, patch: &mut [f32]) {
        let row_length = self.across.kernel * input.channels;
        let first = self.across.input(x, 0, input.width);
        let is_one_run =
            self.across.dilation == 1 && self.across.input(x, self.across.kernel - 1, input.width).is_some();
        for (tap, taps) in patch.chunks_exact_mut(row_length).enumerate() {
            let Some(row) = self.down.input(y, tap, input.height) else {
                taps.fill(0.0);
                continue;
            };
            if let Some(column) = first.filter(|_| is_one_run) {
                taps.copy_from_slice(&input.values[(row * input.width + column) * input.channels..][..row_length]);
                continue;
            }
            for (tap, channels) in taps.chunks_exact_mut(input.channels).enumerate() {
                match self.across.input(x, tap, input.width) {
                    Some(column) => channels.copy_from_slice(input.at(column, row)),
                    None => channels.fill(0.0),
                }
            }
        }
    }

    fn apply(&self, input: &Grid) -> Grid {
        let width = self.across.outputs(input.width);
        let height = self.down.outputs(input.height);
        let (taps, channels) = self.weights.dim();
        let mut values = self.biases.repeat(width * height);
        let mut patches = vec![0.0; BATCH * taps];
        for (batch, outputs) in values.chunks_mut(BATCH * channels).enumerate() {
            let first = batch * BATCH;
            let count = outputs.len() / channels;
            for (place, patch) in (first..first + count).zip(patches.chunks_exact_mut(taps)) {
                self.gather(input, place % width, place / width, patch);
            }
            let gathered = ArrayView2::from_shape((count, taps), &patches[..count * taps]);
            if let (Ok(gathered), Ok(mut sums)) =
                (gathered, ArrayViewMut2::from_shape((count, channels), &mut *outputs))
            {
                general_mat_mul(1.0, &gathered, &self.weights, 1.0, &mut sums);
            }
            if self.finish != Finish::Plain {
                outputs.iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
            }
            if self.finish == Finish::Residual {
                outputs.iter_mut().zip(&input.values[first * channels..]).for_each(|(value, old)| *value += old);
            }
        }
        Grid { width, height, channels, values }
    }
}

pub(crate) struct Network(Vec<Layer>);

impl Network {
    pub fn new(weights: &[u8]) -> Self {
        let mut words = weights.as_chunks().0.iter().copied().map(u16::from_le_bytes);
        Self(std::iter::from_fn(|| Layer::parse(&mut words)).collect())
    }

    pub fn run(&self, input: &Grid) -> Grid {
        let mut output = None;
        for layer in &self.0 {
            output = Some(layer.apply(output.as_ref().unwrap_or(input)));
        }
        output.unwrap_or_else(|| input.clone())
    }
}

/// A network's score as a probability.
pub(crate) fn probability(score: f32) -> f32 {
    1.0 / (1.0 + (-score).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(sizes: [u16; 11], values: &[f32]) -> Vec<u8> {
        let words = sizes.into_iter().chain(values.iter().map(|&value| f16::from_f32(value).to_bits()));
        words.flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn a_dilated_residual_layer_and_a_strided_one_give_what_is_worked_out_by_hand() {
        let residual = packed([1, 1, 1, 3, 1, 1, 1, 2, 0, 2, 2], &[1.0, 0.0, -1.0, 0.5]);
        let strided = packed([1, 2, 2, 2, 2, 2, 1, 1, 0, 0, 0], &[1.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, -1.0, 0.0, 10.0]);
        let input = Grid { width: 4, height: 2, channels: 1, values: vec![1.0, 2.0, 3.0, 4.0, 0.0, 1.0, 0.0, 0.0] };
        assert_eq!(Network::new(&residual).run(&input).values, [1.0, 2.0, 4.5, 6.5, 0.5, 1.5, 0.5, 1.5]);
        assert_eq!(Network::new(&[residual, strided].concat()).run(&input).values, [3.0, 9.0, 11.0, 9.0]);
    }
}
