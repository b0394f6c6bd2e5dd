// The loading screen.
const SLOW = 60_000;

export async function until(found) {
  while (!found()) await new Promise((next) => setTimeout(next, 30));
  return found();
}

export class Wait {
  constructor(node, title) {
    this.node = node;
    [this.bar, this.status, this.hint] = ["progress", "[role=status]", ".site-soft"].map((part) => node.querySelector(part));
    node.querySelector("h1").textContent = title;
    const advice = "This is slow. If the bar has stopped, reload the page.";
    this.impatience = setTimeout(() => (this.hint.textContent = advice), SLOW);
  }

  // Fetches the files in `sizes`, and fills the bar up to `end` as they come.
  async download(folder, sizes, end) {
    const total = Object.values(sizes).reduce((sum, size) => sum + size);
    const fetchOne = async (name) => {
      const response = await fetch(folder + name).catch(() => null);
      if (!response?.ok) throw new Error(`${name} could not be fetched.`);
      const reader = response.body.getReader();
      for (let piece; !(piece = await reader.read()).done; ) this.bar.value += (end * piece.value.length) / total;
    };
    await Promise.all(Object.keys(sizes).map(fetchOne));
  }

  // Python says nothing as it starts, so the bar creeps towards the end of each step.
  step(words, end) {
    this.status.textContent = words;
    clearInterval(this.creeping);
    this.creeping = setInterval(() => (this.bar.value += (end - this.bar.value) / 30), 100);
  }

  end() {
    clearInterval(this.creeping);
    this.node.remove();
  }

  fail(error) {
    clearInterval(this.creeping);
    clearTimeout(this.impatience);
    this.bar.hidden = true;
    this.status.textContent = `This page could not start. ${error.message}`;
    this.hint.textContent = "Check the address and the network, and reload the page.";
  }
}
