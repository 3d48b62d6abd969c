async function refresh() {
    const { cache } = await (await fetch("/status?json")).json();
    for (const output of document.querySelectorAll("[data-figure]")) {
        output.textContent = cache[output.dataset.figure].toLocaleString("en");
    }
    setTimeout(refresh, 1000);
}

refresh();
