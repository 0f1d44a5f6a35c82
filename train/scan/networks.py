"""The networks, which are plain stacks of convolutions, and the file that holds their weights."""

import struct
from pathlib import Path

import torch
from torch import Tensor, nn

from labels import QUESTIONS

Pair = tuple[int, int]
# For each slot: whether a symbol is there, whether a dot is, and a score for each answer to each question.
SLOT_OUTPUTS = 2 + sum(QUESTIONS.values())
# For each cell: whether a row of notes, a heading or a staff runs through it; how far off; and its size.
CELL_OUTPUTS = 5
# A photo's three colours, and the same against their surroundings.
PHOTO_INPUTS = 6
# For each cell of a photo: whether a row of digits runs through it; how far off; its size; and its slope.
DISPLAY_CELL_OUTPUTS = 4
# For each slot of a display: whether a digit is there; how far off across and down; the row's size; the digit's own
# size; its seven segments; a point; and a colon.
DIGIT_OUTPUTS = 14
PLAIN, RECTIFIED, RESIDUAL = range(3)


class Layer(nn.Module):  # type: ignore[misc]
    """Sizes are given as (height, width). A residual layer adds its rectified result to its input."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        kernel: Pair,
        stride: Pair = (1, 1),
        dilation: Pair = (1, 1),
        padding: Pair | None = None,
        finish: int = RECTIFIED,
    ) -> None:
        super().__init__()
        padding = padding or ((kernel[0] - 1) // 2 * dilation[0], (kernel[1] - 1) // 2 * dilation[1])
        self.finish = finish
        self.convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=finish == PLAIN)
        self.norm = None if finish == PLAIN else nn.BatchNorm2d(outputs, momentum=0.03)
        if finish == RESIDUAL and self.norm:
            nn.init.constant_(self.norm.weight, 0.4)

    def forward(self, image: Tensor) -> Tensor:
        result = self.convolution(image)
        if self.norm:
            result = self.norm(result).relu_()
        return image + result if self.finish == RESIDUAL else result

    def packed(self) -> bytes:
        """Eleven 16-bit sizes, then weights by row, column, input and output, then biases, as 16-bit floats."""
        convolution = self.convolution
        if self.norm:
            convolution = nn.utils.fuse_conv_bn_eval(convolution.eval(), self.norm.eval())
        sizes = [convolution.in_channels, convolution.out_channels, *convolution.kernel_size, *convolution.stride]
        sizes += [*convolution.dilation, *convolution.padding, self.finish]
        values = torch.cat([convolution.weight.permute(2, 3, 1, 0).flatten(), convolution.bias])
        return struct.pack("<11H", *sizes) + bytes(values.detach().numpy().astype("<f2").tobytes())


def finder() -> nn.Sequential:
    return nn.Sequential(
        Layer(1, 16, (4, 4), stride=(2, 2)),
        Layer(16, 24, (3, 3), stride=(2, 2)),
        Layer(24, 32, (3, 3), stride=(1, 2)),
        Layer(32, 32, (3, 3), finish=RESIDUAL),
        Layer(32, 32, (1, 5), dilation=(1, 2), finish=RESIDUAL),
        Layer(32, 32, (3, 3), dilation=(2, 3), finish=RESIDUAL),
        Layer(32, 32, (1, 5), dilation=(1, 3), finish=RESIDUAL),
        Layer(32, 32, (3, 1), finish=RESIDUAL),
        Layer(32, CELL_OUTPUTS, (1, 1), finish=PLAIN),
    )


def reader() -> nn.Sequential:
    """It ends with one column for every two slots."""
    return nn.Sequential(
        Layer(1, 16, (4, 4), stride=(2, 2)),
        Layer(16, 32, (3, 3), stride=(2, 1)),
        Layer(32, 48, (3, 3), stride=(2, 2)),
        Layer(48, 48, (3, 3), finish=RESIDUAL),
        Layer(48, 144, (8, 1), padding=(0, 0)),
        *[Layer(144, 144, (1, 3), dilation=(1, reach), finish=RESIDUAL) for reach in (1, 2, 4, 7, 1)],
        Layer(144, 2 * SLOT_OUTPUTS, (1, 1), finish=PLAIN),
    )


def display_finder() -> nn.Sequential:
    return nn.Sequential(
        Layer(PHOTO_INPUTS, 16, (4, 4), stride=(2, 2)),
        Layer(16, 32, (4, 4), stride=(2, 2)),
        *[Layer(32, 32, (3, 3), dilation=reach, finish=RESIDUAL) for reach in ((1, 1), (1, 2), (2, 4), (1, 1))],
        Layer(32, DISPLAY_CELL_OUTPUTS, (1, 1), finish=PLAIN),
    )


def display_reader() -> nn.Sequential:
    return nn.Sequential(
        Layer(PHOTO_INPUTS, 32, (4, 4), stride=(2, 2)),
        Layer(32, 48, (4, 4), stride=(2, 2)),
        Layer(48, 48, (3, 3), finish=RESIDUAL),
        Layer(48, 64, (4, 3), stride=(2, 1)),
        Layer(64, 64, (3, 3), dilation=(1, 2), finish=RESIDUAL),
        Layer(64, 144, (5, 1), padding=(0, 0)),
        *[Layer(144, 144, (1, 3), dilation=(1, reach), finish=RESIDUAL) for reach in (1, 3, 6, 1)],
        Layer(144, DIGIT_OUTPUTS, (1, 1), finish=PLAIN),
    )


def save(network: nn.Sequential, file: Path) -> None:
    file.write_bytes(b"".join(layer.packed() for layer in network))
    network.train()
