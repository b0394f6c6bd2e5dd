// Stands in for plotly's JupyterLab extension, whose 5 MB of script then loads with the first chart.
// It speaks webpack's module federation, which is how JupyterLab loads an extension.
(() => {
  const NAME = "jupyterlab-plotly";
  const MIME_TYPE = "application/vnd.plotly.v1+json";
  const real = new URL("plotly-entry.js", document.currentScript.src);
  let shared, loading;

  async function loadFactory() {
    await new Promise((onload, onerror) =>
      document.head.append(Object.assign(document.createElement("script"), { src: real, onload, onerror })),
    );
    await _JUPYTERLAB[NAME].init(shared);
    const extension = (await _JUPYTERLAB[NAME].get("./mimeExtension"))().default;
    return [extension].flat()[0].rendererFactory;
  }

  async function standIn() {
    const { Panel } = (await Object.values(shared["@lumino/widgets"]).find(({ from }) => !from.includes("plotly")).get())();

    class LateChart extends Panel {
      constructor(options) {
        super();
        this.options = options;
      }

      async renderModel(model) {
        const factory = await (loading ??= loadFactory().catch(() => {
          loading = null;
          throw new Error("The charts could not be fetched. Check the network.");
        }));
        if (this.isDisposed) return;
        if (!this.widgets.length) this.addWidget(factory.createRenderer(this.options));
        await this.widgets[0].renderModel(model);
      }
    }

    const createRenderer = (options) => new LateChart(options);
    const rendererFactory = { safe: true, mimeTypes: [MIME_TYPE], createRenderer };
    return () => ({ __esModule: true, default: [{ id: `${NAME}:late`, rank: 2, dataType: "json", rendererFactory }] });
  }

  (window._JUPYTERLAB ??= {})[NAME] = { init: (scope) => void (shared = scope), get: standIn };
})();
