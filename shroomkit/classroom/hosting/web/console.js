// The teacher's panel, wherever it is shown. It is loaded after patch.js.
const REFRESH = 1000;

// `ask` takes a request to the host, and gives back its answer or fails. Returns a way to stop.
function runConsole(frame, page, ask, silence) {
  const problem = add(frame, "sk-problem sk-sticky", { role: "alert", hidden: true });
  frame.prepend(problem);
  let asking = 0;

  async function request(message) {
    asking += 1;
    try {
      const answer = await ask(message);
      if (answer.html) patch(page, answer.html);
      if (message.do || answer.problem || problem.textContent === silence) complain(answer.problem);
    } catch {
      complain(silence);
    }
    asking -= 1;
  }

  function complain(words) {
    const fresh = words && words !== problem.textContent;
    problem.textContent = words;
    problem.hidden = !words;
    page.classList.toggle("sk-out-of-date", words === silence);
    // Nothing sticks inside a notebook, where the tables would look alive with the warning above the window.
    const { top, bottom } = frame.getBoundingClientRect();
    if (fresh && bottom > 0 && top < innerHeight) problem.scrollIntoView({ block: "nearest" });
  }

  listenToForms(frame, page, (chosen, fields) => request({ do: chosen.do, fields }));
  const ticker = setInterval(() => asking || document.hidden || request({}), REFRESH);
  request({});
  return () => clearInterval(ticker);
}
