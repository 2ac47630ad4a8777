// Posting a file, of whose progress `fetch` tells nothing.

/** Like `fetch`. `sent` is told the fraction that has gone, and `heard` the answer so far. */
export function post(url, { body, headers, signal }, sent, heard) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => sent(loaded / total);
    request.onprogress = () => request.status === 200 && heard?.(request.responseText);
    request.onerror = () => reject(new TypeError("No answer"));
    request.onabort = () => reject(signal.reason);
    request.onload = () => {
      const told = request.getAllResponseHeaders().trim().split("\r\n").map((line) => line.split(/: (.*)/, 2));
      resolve(new Response(request.responseText || null, { status: request.status, headers: told }));
    };
    signal.addEventListener("abort", () => request.abort());
    request.open("POST", url);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.send(body);
  });
}
