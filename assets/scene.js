// One plotly scene, updated in place. Its script is that of the installed plotly package.

let loading;

const FULL_SCREEN = {
  name: "Full screen",
  icon: { width: 10, height: 10, path: "M0 0h4v1H1v3H0zM10 0v4H9V1H6V0zM0 10V6h1v3h3v1zM10 10H6V9h3V6h1z" },
  click: plot => (document.fullscreenElement ? document.exitFullscreen() : plot.requestFullscreen()),
};

const ON_PAPER = { text: "#141414", background: "white" };

// The Export menu draws from a fixed viewpoint; this keeps the user's, and prints the caption beneath.
const SAVE_VIEW = {
  name: "Save this view (PNG)",
  icon: { width: 10, height: 10, path: "M4.5 0h1v5H8L5 8 2 5h2.5zM0 9h10v1H0z" },
  click: plot => {
    const { lines, filename } = plot.saving;
    const footHeight = 16 * lines.length + 12;
    const place = { xref: "paper", yref: "paper", x: 0, y: 0, xanchor: "left", yanchor: "top" };
    const layout = {
      ...plot.layout,
      template: themed(plot, ON_PAPER),
      title: { ...plot.layout.title, xref: "paper" },
      margin: { l: 12, r: 12, t: 40, b: footHeight },
      annotations: [{ ...place, text: lines.join("<br>"), align: "left", showarrow: false }],
    };
    const size = { width: 1000, height: 620 + footHeight, scale: 2.5 };
    window.Plotly.downloadImage({ data: plot.data, layout }, { format: "png", filename, ...size });
  },
};

// The buttons are listed, because plotly's own set can include one that uploads the chart.
const CONFIG = {
  displaylogo: false,
  displayModeBar: true,
  responsive: true,
  plotGlPixelRatio: devicePixelRatio, // plotly would draw four times the pixels of a plain screen
  modeBarButtons: [["tableRotation", "pan3d", "zoom3d", "resetCameraLastSave3d", SAVE_VIEW, FULL_SCREEN]],
};

function themed(plot, colours = {}) {
  const style = getComputedStyle(plot);
  const colour = name => colours[name] ?? style.getPropertyValue(`--st-${name}-color`).trim();
  const axis = { gridcolor: "rgb(150,150,150)", showbackground: false, zeroline: false, showspikes: false };
  return {
    layout: {
      font: { family: style.fontFamily, color: colour("text"), size: 12 },
      title: { x: 0, font: { size: 15, weight: 700 } },
      paper_bgcolor: colour("background"),
      modebar: { bgcolor: "transparent", color: "rgb(150,150,150)", activecolor: colour("text") },
      scene: { xaxis: axis, yaxis: axis, zaxis: axis },
    },
  };
}

export default function ({ parentElement, data }) {
  const plot = parentElement.querySelector(".scene");
  const { data: traces, layout: { height, ...layout } } = JSON.parse(data.figure);
  plot.style.height = `${height}px`;
  plot.ariaLabel = data.alt;
  plot.saving = data.saving;
  loading ??= import(new URL(data.script, location).href).then(() => window.Plotly);
  loading.then(Plotly => {
    if (plot.layout?.uirevision === layout.uirevision) layout.scene.camera = plot.layout.scene.camera;
    Plotly.react(plot, traces, { ...layout, template: themed(plot) }, CONFIG);
  });
  // The sidebar changes the width, and not the window's.
  const resizing = new ResizeObserver(() => plot.data && loading.then(Plotly => Plotly.Plots.resize(plot)));
  resizing.observe(plot);
  return () => {
    resizing.disconnect();
    loading.then(Plotly => plot.isConnected || Plotly.purge(plot)); // browsers allow few WebGL contexts
  };
}
