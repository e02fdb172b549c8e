// One plotly scene, updated in place. Its script is that of the installed plotly package.

let loading;

const FULL_SCREEN = {
  name: "Full screen",
  icon: { width: 10, height: 10, path: "M0 0h4v1H1v3H0zM10 0v4H9V1H6V0zM0 10V6h1v3h3v1zM10 10H6V9h3V6h1z" },
  click: plot => (document.fullscreenElement ? document.exitFullscreen() : plot.requestFullscreen()),
};

// The buttons are listed, because plotly's own set can include one that uploads the chart.
const CONFIG = {
  displaylogo: false,
  responsive: true,
  plotGlPixelRatio: devicePixelRatio, // plotly would draw four times the pixels of a plain screen
  modeBarButtons: [["tableRotation", "pan3d", "zoom3d", "resetCameraLastSave3d", FULL_SCREEN]],
};

function themed(plot) {
  const style = getComputedStyle(plot);
  const colour = name => style.getPropertyValue(`--st-${name}-color`).trim();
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
