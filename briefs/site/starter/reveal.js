// Plays each entrance once, as it scrolls into view. Without this script everything simply shows.
{
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      target.classList.replace("is-waiting", "is-seen");
      watcher.unobserve(target);
    }
  });
  for (const element of document.querySelectorAll(".reveal")) {
    element.classList.add("is-waiting");
    watcher.observe(element);
  }
}
