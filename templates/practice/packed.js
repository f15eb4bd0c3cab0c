// Data that is compressed and written in base64, which a script or a learning platform can carry.

const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

function unpacked(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place += 1) bytes[place] = letters.charCodeAt(place);
  return through(bytes, new DecompressionStream("gzip"));
}

async function packed(text) {
  const bytes = new Uint8Array(await through(text, new CompressionStream("gzip")).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
