// What a step shows of its scene, in the board's terms: which marks show, and which of those are lit.

const isNamed = (names, panel, { name }) => names.includes(name) || names.includes(`${panel.name}/${name}`);

function marksOf(panel, { tracks, hide }) {
  const all = panel.tracks ?? [];
  const chosen = all.filter((track) => isNamed(tracks ?? [], panel, track));
  for (const track of all) track.chosen = chosen.includes(track); // these show before a reveal, as the given ones do
  const shown = (chosen.length ? chosen : all).filter((track) => !isNamed(hide, panel, track));
  if (shown.length === all.length) return [panel.name];
  return [`${panel.name}/no track`, ...shown.map(({ name }) => `${panel.name}/${name}`)];
}

/** Have the stage show its scenes as `step` says. A reveal shows all that is in its panels, unless they are bare. */
export function direct(stage, step, concealed) {
  const revealed = step.conceals && !concealed;
  const choice = revealed ? { ...(step.bare ? step : { tracks: null, spotlight: [] }), hide: [] } : step;
  stage.director = ({ panels }) => {
    // A changed setting may have taken the step's panels away.
    const named = panels.filter(({ name }) => step.panels?.includes(name));
    const usual = panels.filter(({ name, detail }) => stage.detailed || !detail || name === step.ask?.panel);
    const only = (named.length ? named : usual).flatMap((panel) => marksOf(panel, choice));
    const lit = (named.length ? named : usual).flatMap((panel) =>
      (panel.tracks ?? [])
        .filter((track) => isNamed(choice.spotlight, panel, track))
        .map(({ name }) => `${panel.name}/${name}`),
    );
    const directed = named.length || choice.tracks || choice.hide.length || step.ask?.panel;
    return { only: directed ? only : null, lit: lit.length ? lit : null };
  };
}
