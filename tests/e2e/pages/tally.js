// What the pages in this folder share. Each plays one habit, and F2 goes on to the next of those in its address.
const [habit, ...later] = location.search.slice(1).split(","), tally = { habit, wrong: 0 };
const report = state => document.title = "Page " + JSON.stringify({ ...tally, state });
addEventListener("keydown", ({ key }) => key == "F2" && (location.search = later.join()));

function onPress(handle) {
  let down;
  addEventListener("mousedown", event => down = event.timeStamp);
  addEventListener("mouseup", event => (habit != "long-press" || event.timeStamp - down >= 40) && handle(event));
}
