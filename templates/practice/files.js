// The site's files are scripts, since a page that is opened from disk can load nothing else.

const site = JSON.parse(byId("site").textContent);

function loaded(path) {
  return new Promise((resolve, reject) => {
    const script = element("script", { src: path });
    // Some hosts answer for a missing file with a page of their own, which holds no data.
    script.onload = script.onerror = () => {
      script.remove();
      if (script.packed) resolve(script.packed);
      else reject(new Error("a file could not be loaded"));
    };
    document.head.append(script);
  });
}

const loadedData = async (path) => unpacked(await loaded(path)).json();
