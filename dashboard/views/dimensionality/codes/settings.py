"""The settings of the learned codes view."""

from ...settings import SEED, Choice, Integer, Number, Numbers, showing
from ...settings import Settings as BaseSettings
from ...step_size import STEP_SIZE

_SHOWS = {"vae": "Variational autoencoder", "kinds": "PCA, sparse and ICA codes", "ica": "ICA: unmixing two signals"}


class Settings(BaseSettings):
    show = Choice("vae", "Show", "Which kind of code to look at.", options=_SHOWS, subject=True)
    updates = Integer(
        2000, "Steps", "How many minibatches of 64 digits it learns from.",
        range=(1, 10_000), slider=(100, 10_000), log=True, when=showing("vae"),
    )  # fmt: skip
    hidden = Integer(
        48, "Hidden units", "In the encoder, and again in the decoder.", range=(1, 128), when=showing("vae")
    )
    kl_weight = Number(
        1, "Regularisation, β", "How hard codes are pulled towards N(0, I). The true VAE loss has β = 1.",
        range=(0, 10), slider=(0.05, 10), log=True, when=showing("vae"),
    )  # fmt: skip
    learning_rate = STEP_SIZE.but(default=0.01, range=(1e-4, 0.1), slider=None, live=False, when=showing("vae"))
    code = Numbers(
        (-0.7, -1.4), "Code", "The point of the latent space that is decoded.",
        count=(2, 2), range=(-50, 50), hidden=True, when=showing("vae"),
    )  # fmt: skip
    row = Integer(
        4, "Example (row)", "Which of the 1,797 digits to encode.",
        range=(1, 1797), slider=(1, 100), live=True, when=showing("kinds"),
    )  # fmt: skip
    numbers = Integer(
        8, "Numbers used", "How many numbers that are not zero each code may hold.",
        range=(2, 12), when=showing("kinds"),
    )  # fmt: skip
    leak = Number(
        0.6, "Mixing", "How much of the other source each microphone picks up.",
        range=(0, 0.95), live=True, when=showing("ica"),
    )  # fmt: skip
    seed = SEED.but(when=lambda s: s.show != "ica")
