// The page's side of the worker. An answer that holds the worker up costs only a new worker.

const SECONDS_TO_START = 300;
let starting = null; // the promise of a worker that is ready

// Settles when the worker is done. It may be silent for so many seconds at a time.
function asked(worker, message, seconds, heard) {
  let timer;
  return new Promise((resolve, reject) => {
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => reject(new Error("it took too long")), 1000 * seconds);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.onmessage = ({ data }) => {
      if (data.done) return resolve(worker);
      if (data.fault) return reject(new Error(data.fault));
      wait();
      return heard(data.verdict);
    };
    worker.postMessage(message);
    wait();
  }).catch((fault) => {
    console.error(fault);
    worker.terminate();
    starting = null;
    throw fault;
  }).finally(() => clearTimeout(timer));
}

async function startedWorker() {
  const tell = (words) => byId("grader").replaceChildren(words);
  try {
    tell("Loading the grader. You can type meanwhile.");
    const files = await Promise.all(Object.entries(site.runtime).map(async ([name, path]) => [name, await loaded(path)]));
    const worker = new Worker(URL.createObjectURL(new Blob([site.worker], { type: "text/javascript" })));
    await asked(worker, files, SECONDS_TO_START);
    tell("The grader is ready.");
    return worker;
  } catch (fault) {
    starting = null;
    tell("The grader could not be started.");
    throw fault;
  }
}

// Grades the answers to a variant's first parts, and calls `heard` with each place and verdict.
// An answer that stops the grader is left out, as is a null one, and has the status "stopped".
// Rejects if the grader cannot be started.
function graded(variant, typed, heard) {
  const answers = [...typed];
  let told = 0;
  async function grade() {
    const worker = await (starting ??= startedWorker());
    let place = 0;
    const tell = (verdict) => {
      if (place++ === told) heard(told, answers[told++] === null ? { status: "stopped" } : verdict);
    };
    try {
      await asked(worker, { variant, answers: answers.map((answer) => answer ?? "") }, site.secondsPerPart, tell);
    } catch (fault) {
      if (!answers[place]) throw fault;
      answers[place] = null;
      tell();
      if (told < answers.length) await grade();
    }
  }
  return grade();
}
