// Starts a recorded page. It runs as a plain script, since a page that is opened from disk may load no module by address.

{
  const page = /** @type {any} */ (window);
  const setup = JSON.parse(String(document.getElementById("setup")?.textContent));
  const add = (tag, properties) => document.head.appendChild(Object.assign(document.createElement(tag), properties));
  const address = (script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const run = (src, name) =>
    new Promise((onload, reject) => {
      const missing = `The file ${name} could not be loaded. Check the connection or, if this is a zip, unpack all of it.`;
      add("script", { src, onload, onerror: () => reject(new Error(missing)) });
    });

  /** The content of a piece, which is either in this page or in the site's folder of them. */
  const read = async (part) => {
    const name = setup.names?.[part] ?? part;
    if (!page.mlscopePieces[name]) await run(`${setup.root}pieces/${name}.js`, `pieces/${name}.js`);
    const text = atob(page.mlscopePieces[name]);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).arrayBuffer();
  };
  const readJson = async (part) => JSON.parse(new TextDecoder().decode(await read(part)));

  const status = document.querySelector(".ms-waiting [role=status]");
  const start = async () => {
    status?.append("Loading…");
    const plotly = setup.home || read("plotly").then((script) => run(address(script), "plotly.js"));
    const [{ modules, style }, lessons] = await Promise.all([
      readJson("player"),
      "place" in setup && readJson("lessons"),
    ]);
    const imports = Object.fromEntries(Object.entries(modules).map(([name, script]) => [name, address(script)]));
    add("script", { type: "importmap", textContent: JSON.stringify({ imports }) });
    document.head.prepend(add("style", { textContent: style }));
    const [{ mount }] = await Promise.all([import(imports[setup.home ? "site/home.js" : "site/mount.js"]), plotly]);
    mount({ ...setup, ...lessons }, read);
  };
  start().catch((error) => status?.replaceChildren(error.message));
}
