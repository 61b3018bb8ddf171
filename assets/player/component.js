// The Streamlit v2 component. Streamlit runs this file from memory, so it imports the player by its address.

function loadPlotly(address) {
  const page = /** @type {any} */ (window);
  page.mlscopePlotly ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: address, onload, onerror }));
  });
  return page.mlscopePlotly;
}

export default function mount({ parentElement, data }) {
  const plotly = loadPlotly(data.plotly);
  parentElement.mlscope ??= import(location.origin + data.player).then(
    ({ Host }) => new Host(parentElement, data, plotly),
  );
  const host = parentElement.mlscope;
  host.then(({ connection }) => connection.useToken(data.token));
  return () => {
    parentElement.mlscope = null;
    host.then((each) => each.dispose());
  };
}
