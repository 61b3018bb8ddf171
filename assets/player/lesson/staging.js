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

/** Where nothing invites a change, a stray tap must not add a point or move one. Handles can still be dragged. */
function ignoreClicks(panel) {
  panel.on_brush = null;
  for (const part of [panel, ...(panel.tracks ?? [])]) part.on_click = null;
}

/** Have the stage show its scenes as `step` says. A reveal shows all that is in its panels, unless they are bare. */
export function direct(stage, step, concealed) {
  const revealed = step.conceals && !concealed;
  const choice = revealed ? { ...(step.bare ? step : { tracks: null, spotlight: [] }), hide: [] } : step;
  stage.director = (scene) => {
    const { panels } = scene;
    // A changed setting may have taken the step's panels away.
    const named = (step.panels ?? []).flatMap((wanted) => panels.filter(({ name }) => name === wanted));
    const usual = panels.filter(({ name, detail }) => stage.detailed || !detail || name === step.ask?.panel);
    const shown = named.length ? named : usual;
    // These may speak of a panel that the step leaves out.
    if (panels.some((panel) => !panel.detail && !shown.includes(panel)))
      Object.assign(scene, { hint: "", buttons: [] });
    if (step.bare && !step.controls.length) shown.forEach(ignoreClicks);
    const only = shown.flatMap((panel) => marksOf(panel, choice));
    const lit = shown.flatMap((panel) =>
      (panel.tracks ?? [])
        .filter((track) => isNamed(choice.spotlight, panel, track))
        .map(({ name }) => `${panel.name}/${name}`),
    );
    const directed = named.length || choice.tracks || choice.hide.length || step.ask?.panel;
    return { only: directed ? only : null, lit: lit.length ? lit : null };
  };
}
