// Shows one cell of one strip. Each depth has a strip for each pitch, with a cell for each yaw.
addEventListener("load", () => {
    const screen = document.getElementById("screen");
    const depth = document.getElementById("depth");
    const strips = document.querySelectorAll(".strip");
    const step = Number(screen.dataset.step), columns = 360 / step, rows = 180 / step + 1;
    let yaw = 40, pitch = 20, pointer = null;

    function show() {
        const column = Math.round(yaw / step) % columns, row = Math.round((pitch + 90) / step);
        const strip = strips[depth.value * rows + row];
        const width = strip.naturalWidth / columns, height = strip.naturalHeight;
        const context = screen.getContext("2d");
        context.fillRect(0, 0, screen.width, screen.height);
        context.drawImage(strip, column * width, 0, width, height,
                          (screen.width - width) >> 1, (screen.height - height) >> 1, width, height);
        document.getElementById("caption").textContent =
            `Yaw ${column * step}, pitch ${row * step - 90}: ` +
            strip.dataset.captions.split("\n")[column];
    }

    function turn(right, down) {
        yaw = ((yaw + right) % 360 + 360) % 360;
        pitch = Math.max(-90, Math.min(90, pitch + down));
        show();
    }

    screen.addEventListener("pointerdown", event => pointer = event);
    addEventListener("pointerup", () => pointer = null);
    addEventListener("pointermove", event => {
        if (!pointer)
            return;
        turn((event.clientX - pointer.clientX) / 2, (event.clientY - pointer.clientY) / 2);
        pointer = event;
    });
    screen.addEventListener("keydown", event => {
        const way = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}[event.key];
        if (!way)
            return;
        event.preventDefault();
        turn(way[0] * step, way[1] * step);
    });
    screen.addEventListener("wheel", event => {
        event.preventDefault();
        depth.value = Number(depth.value) + Math.sign(event.deltaY);
        show();
    });
    depth.addEventListener("input", show);
    show();
});
