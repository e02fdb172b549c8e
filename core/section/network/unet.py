"""The U-Net, with CBAM attention (Woo et al. 2018) and ResNet bottlenecks (He et al. 2016) as options."""

import torch
from torch import nn
from torch.nn import functional

LEVELS = 4
WIDEST = 192


class Attention(nn.Module):
    """CBAM: a sigmoid gate on each channel, then one on each place."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        hidden = max(channels // 8, 4)
        self.perceptron = nn.Sequential(nn.Linear(channels, hidden), nn.ReLU(), nn.Linear(hidden, channels))
        self.spatial = nn.Conv2d(2, 1, 7, padding=3)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        largest = functional.max_pool2d(features, features.shape[2:]).flatten(1)
        by_channel = self.perceptron(features.mean((2, 3))) + self.perceptron(largest)
        # Doubled, so that an untrained gate passes its input instead of halving it.
        features = features * (2 * by_channel.sigmoid())[:, :, None, None]
        pooled = torch.cat([features.mean(1, keepdim=True), features.max(1, keepdim=True).values], 1)
        return features * (2 * self.spatial(pooled).sigmoid())


class Bottleneck(nn.Module):
    """1 × 1, 3 × 3 and 1 × 1 convolutions beside a shortcut."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        narrow = outputs // 2
        self.shortcut = nn.Conv2d(inputs, outputs, 1)
        self.path = nn.Sequential(
            nn.Conv2d(inputs, narrow, 1),
            nn.ReLU(inplace=True),
            nn.Conv2d(narrow, narrow, 3, padding=1),
            nn.ReLU(inplace=True),
            nn.Conv2d(narrow, outputs, 1),
        )

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return self.shortcut(features) + self.path(features)


def _block(inputs: int, outputs: int, architecture: str) -> nn.Sequential:
    if architecture == "cbam-b":
        layers = [Bottleneck(inputs, outputs)]
    else:
        layers = [
            nn.Conv2d(inputs, outputs, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(outputs, outputs, 3, padding=1),
        ]
    layers.append(nn.ReLU(inplace=True))
    return nn.Sequential(*layers, *([] if architecture == "plain" else [Attention(outputs)]))


class UNet(nn.Module):
    """Four blocks down, one across and four up. `architecture` is plain, cbam or cbam-b.

    With a `patch` above 1, squares of that many cells a side are stacked as channels on the way in
    and unstacked on the way out, which keeps every cell and saves most of the work.
    """

    def __init__(self, channels: int, architecture: str, width: int, patch: int) -> None:
        super().__init__()
        self.patch = patch
        widths = [min(width * 2**level, WIDEST) for level in range(LEVELS + 1)]
        inputs = [channels * patch**2, *widths]
        self.down = nn.ModuleList(
            _block(inputs[level], widths[level], architecture) for level in range(LEVELS)
        )
        self.middle = _block(widths[-2], widths[-1], architecture)
        self.up = nn.ModuleList(
            _block(widths[level + 1] + widths[level], widths[level], architecture)
            for level in reversed(range(LEVELS))
        )
        self.head = nn.Conv2d(width, patch**2, 1)
        for layer in self.modules():
            if isinstance(layer, nn.Conv2d) and layer.out_channels > 1:
                nn.init.kaiming_normal_(layer.weight, nonlinearity="linear")
                nn.init.zeros_(layer.bias)
        nn.init.zeros_(self.head.weight)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        features = functional.pixel_unshuffle(inputs, self.patch).contiguous(
            memory_format=torch.channels_last
        )
        skipped = []
        for block in self.down:
            skipped.append(block(features))
            features = functional.max_pool2d(skipped[-1], 2, ceil_mode=True)
        features = self.middle(features)
        for block, skip in zip(self.up, reversed(skipped), strict=True):
            features = functional.interpolate(features, skip.shape[2:], mode="bilinear")
            features = block(torch.cat([features, skip], 1))
        return functional.pixel_shuffle(self.head(features), self.patch)[:, 0]
