// Runs on an instructor's own page, and gives each of our frames the height that it asks for.
// Its address is pasted into other sites, so it must not move. It may be included many times.
(() => {
  const ours = new URL(document.currentScript.src).origin;
  const frames = () => [...document.querySelectorAll("iframe")].filter(({ src }) => src.startsWith(`${ours}/`));
  // It is sent to any origin, since a frame has the host's until it loads. It holds no secret.
  const greet = (frame) => frame.contentWindow?.postMessage({ beTheTokenizer: "listening" }, "*");

  addEventListener("message", ({ origin, source, data }) => {
    const frame = origin === ours && frames().find(({ contentWindow }) => contentWindow === source);
    const said = frame && data?.beTheTokenizer;
    if (said === "ready") greet(frame);
    else if (Number.isFinite(said)) Object.assign(frame.style, { boxSizing: "content-box", height: `${said}px` });
  });
  frames().forEach(greet);
})();
