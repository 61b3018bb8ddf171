// The Data page's uploader is Streamlit's. This keeps the files that it is given, so that the player can send one
// again after a restart. It runs as a plain script.

{
  const page = /** @type {any} */ (window);
  page.mlscopeFiles ??= new Map();
  page.mlscopeKeepFile ??= ({ target, dataTransfer }) => {
    const [file] = dataTransfer?.files ?? target.files ?? [];
    if (file) page.mlscopeFiles.set(file.name, file);
  };
  for (const name of ["change", "drop"]) document.addEventListener(name, page.mlscopeKeepFile, { capture: true });
}
