"""Cut assets/player/math.woff2 from the STIX Two Math that ziamath ships.

A root sign or a bracket stretches only in a font that is made for mathematics, and many devices have none.

pip install ziamath "fonttools[woff]"
python scripts/cut_math_font.py
"""

import subprocess
from importlib.resources import files

from mlscope.dashboard.scene.page import MATH_FONT

UPRIGHT = "20-7e,a0,af,b0,b1,b7,d7,f7,2c6,2dc,302-305,391-3a9,3b1-3c9"
ITALIC = "210e,1d434-1d467,1d6fc-1d71b"
SIGNS = "‖…′″‾ℓℝ←→↔⇒∂∇∈∏∑−∘√∝∞∣∥∫∼≈≠≤≥⊙⊤⋅⋯⌈⌉⌊⌋⟨⟩"

if __name__ == "__main__":
    source = files("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf"
    options = [f"--unicodes={UPRIGHT},{ITALIC}", f"--text={SIGNS}", "--layout-features=", "--no-hinting"]
    output = ["--name-IDs=*", "--flavor=woff2", f"--output-file={MATH_FONT}"]  # the names hold the licence
    subprocess.run(["pyftsubset", str(source), *options, *output], check=True)
