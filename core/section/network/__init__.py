"""The CBAM-B-UNet, its training models and its training. `unet`, `surrogate` and `training` load torch."""
