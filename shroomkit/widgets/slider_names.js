// ipywidgets labels a slider's box but not its handle, so a screen reader would say only "slider".
// style.css gives each handle an empty animation, whose start tells us that one has appeared.
function nameSliders() {
  for (const handle of document.querySelectorAll(".sk .noUi-handle")) {
    handle.ariaLabel = handle.closest(".widget-slider").querySelector(".widget-label").textContent;
  }
}

if (!document.skNamesSliders) {
  document.skNamesSliders = true;
  document.addEventListener("animationstart", (event) => event.animationName === "sk-arrive" && nameSliders());
}
nameSliders();
