// Puts the served page into the element `key`, by whichever way reaches it.
async function embed(key, address) {
  const own = new URL(address), box = document.getElementById(key);
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const base = config.baseUrl ?? document.body.dataset.baseUrl ?? "/";
  const proxied = `${base}proxy/${own.port}/${own.search}`;
  const ask = (url, options) =>
    fetch(url, {...options, signal: AbortSignal.timeout(5000)}).catch(() => null);

  box.firstChild.textContent = "";
  const answer = await ask(proxied, {headers: {"X-Baton-Origin": location.origin}});
  const url = answer?.status === 204 ? proxied : await ask(own.origin, {mode: "no-cors"}) && address;
  if (!url) {
    box.firstChild.textContent = "This is a still picture: the browser cannot reach the live one. " +
      `Install jupyter-server-proxy and restart Jupyter, or forward port ${own.port}. ` +
      "If the kernel has ended, run the cell again.";
    return;
  }
  const frame = document.createElement("iframe"), style = document.createElement("style");
  frame.src = url;
  frame.allowFullscreen = true;
  frame.style = "width: 100%; aspect-ratio: 16 / 9; max-height: 70vh; border: 0; border-radius: 4px";
  style.textContent = `img.${key} { display: none }`;
  box.replaceChildren(frame, style);
}
