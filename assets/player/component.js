// The Streamlit v2 component. Streamlit runs this file from memory, so it imports the player by its address.

/** Start loading, once a page. The promise is for plotly.js. */
function load({ modules, plotly }) {
  const page = /** @type {any} */ (window);
  page.mlscopePlotly ??= new Promise((onload, onerror) => {
    const add = (tag, properties) => document.head.append(Object.assign(document.createElement(tag), properties));
    add("script", { src: plotly, onload, onerror, fetchPriority: "high" }); // first, since it takes longest to run
    // Asking for every module at once spares a round trip for each level of imports.
    for (const href of modules) add("link", { rel: "modulepreload", href });
  });
  return page.mlscopePlotly;
}

export default function mount({ parentElement, data }) {
  const plotly = load(data);
  parentElement.mlscope ??= import(location.origin + data.player).then((dashboard) =>
    dashboard.mount(parentElement, data, plotly),
  );
  const host = parentElement.mlscope;
  host.then(({ channel }) => channel.useToken(data.token));
  return () => {
    parentElement.mlscope = null;
    host.then((each) => each.dispose());
  };
}
