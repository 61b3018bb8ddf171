"""What each added component did."""

from .....engine.data.wording import counted
from .....engine.dimensionality.studies.compression import Compressor, Patches
from ....scene.words import number


def caption(fit: Compressor, counts: list[int], place: int) -> str:
    errors, noise, noun = fit.errors, fit.noisy_error, "patch" if isinstance(fit.source, Patches) else "image"
    if not place:
        return (
            f"With no components, every {noun} is just the mean one: the reconstruction error is "
            f"{number(errors[0], 3)}."
        )
    before, count = counts[place - 1], counts[place]
    added = f"Component {count} takes" if count == before + 1 else f"Components {before + 1} to {count} take"
    change = f"{added} the reconstruction error from {number(errors[before], 3)} to {number(errors[count], 3)}"
    if errors[count] > errors[before]:
        return f"{change}: more noise came back than picture. The best number to keep is {errors.argmin()}."
    if errors[count] < noise:
        return f"{change}, below the noisy picture's {number(noise, 3)}: what is dropped is more noise than picture."
    return f"{change}. Each {noun} is now {counted(count, 'number')} in place of {fit.clean.shape[1]}."
