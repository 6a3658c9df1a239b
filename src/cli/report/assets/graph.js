// The link graph, on a canvas. A frame draws only what is in view, and a bounded number of links
// and labels.

const MAX_LINKS_DRAWN = 4000;
const MAX_LABELS = 40;

class Graph {
  // `pages` come most important first, which is the order in which they get labels.
  constructor(canvas, pages, choose) {
    Object.assign(this, { canvas, pages, choose, selected: null, hovered: null, shown: null });
    this.context = canvas.getContext("2d");
    this.discs = layOut(pages, canvas.clientWidth / canvas.clientHeight);
    this.listen();
    this.fit();
    new ResizeObserver(() => canvas.clientWidth !== this.width && this.fit()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
  }

  fit() {
    [this.width, this.height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const [left, right] = extentOf(this.pages, "x");
    const [top, bottom] = extentOf(this.pages, "y");
    [this.x, this.y] = [(left + right) / 2, (top + bottom) / 2];
    this.scale = this.fitScale = Math.max(0.01,
      Math.min(0.84 * this.width / (right - left), (this.height - 90) / (bottom - top), 2.2));
    this.y += 8 / this.scale;
    this.redraw();
  }

  // Keeps the point that is (x, y) pixels from the middle where it is.
  zoom(factor, x = 0, y = 0) {
    const scale = Math.min(6, Math.max(this.fitScale / 2, this.scale * factor));
    this.x += x / this.scale - x / scale;
    this.y += y / this.scale - y / scale;
    this.scale = scale;
    this.redraw();
  }

  select(page, reveal) {
    this.selected = page;
    if (page && reveal && (this.scale < 0.5 || !this.inView(page))) {
      [this.x, this.y, this.scale] = [page.x, page.y, Math.max(this.scale, 0.9)];
    }
    this.redraw();
  }

  // `pages` is a set, or null for all.
  show(pages) {
    this.shown = pages;
    this.redraw();
  }

  screenX(point) { return (point.x - this.x) * this.scale + this.width / 2; }
  screenY(point) { return (point.y - this.y) * this.scale + this.height / 2; }

  // Pages that need attention stay visible however far out the view is.
  screenRadius(page) {
    const least = page.doubted ? 2.5 : 0.9;
    return Math.max(least, page.radius * Math.min(this.scale, 1.1) ** 0.9);
  }

  inView(point) {
    const [x, y] = [this.screenX(point), this.screenY(point)];
    return x > -10 && y > -10 && x < this.width + 10 && y < this.height + 10;
  }

  pageAt({ offsetX, offsetY }) {
    let [best, gap] = [null, 6];
    for (const page of this.pages) {
      const distance = Math.hypot(this.screenX(page) - offsetX, this.screenY(page) - offsetY);
      if (distance - this.screenRadius(page) < gap) {
        [best, gap] = [page, distance - this.screenRadius(page)];
      }
    }
    return best;
  }

  listen() {
    const on = (type, action) => this.canvas.addEventListener(type, action, { passive: false });
    const zoomAt = (event, factor) =>
      this.zoom(factor, event.offsetX - this.width / 2, event.offsetY - this.height / 2);
    let drag = null;

    on("pointerdown", (event) => {
      drag = { x: event.clientX, y: event.clientY, distance: 0 };
      this.canvas.setPointerCapture(event.pointerId);
    });
    on("pointermove", (event) => {
      if (!drag) return this.hover(this.pageAt(event));
      const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
      drag = { x: event.clientX, y: event.clientY, distance: drag.distance + Math.hypot(x, y) };
      this.x -= x / this.scale;
      this.y -= y / this.scale;
      this.redraw();
    });
    on("pointerup", (event) => {
      if (drag?.distance < 4) this.choose(this.pageAt(event));
      drag = null;
    });
    on("pointercancel", () => { drag = null; });
    on("pointerleave", () => this.hover(null));
    on("dblclick", (event) => zoomAt(event, 2));
    // A plain wheel scrolls the document. A pinch on a trackpad arrives with the control key.
    on("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomAt(event, Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 100));
    });
  }

  hover(page) {
    if (page === this.hovered) return;
    this.hovered = page;
    this.canvas.style.cursor = page ? "pointer" : "";
    this.redraw();
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.draw();
    });
  }

  draw() {
    const { canvas, context, selected } = this;
    this.style = getComputedStyle(canvas);
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);

    const visible = this.pages.filter((page) => this.inView(page));
    const lit = selected ? new Set([selected, ...selected.inbound, ...selected.outbound]) : this.shown;
    const bright = lit ? visible.filter((page) => lit.has(page)) : visible;
    const marked = [this.hovered, selected].filter(Boolean);

    this.drawLinks(visible, lit ? 0.4 : 1);
    for (const page of marked) this.drawLinksOf(page);
    if (lit) this.drawPages(visible.filter((page) => !lit.has(page)), 0.18);
    this.drawPages(bright, 1);
    this.drawHalos(bright.filter((page) => page.doubted));
    for (const page of marked) this.drawRing(page);
    this.drawLabels(marked, bright);
  }

  colour(name) { return this.style.getPropertyValue(`--${name}`); }

  line(from, to) {
    this.context.beginPath();
    this.context.moveTo(this.screenX(from), this.screenY(from));
    this.context.lineTo(this.screenX(to), this.screenY(to));
    this.context.stroke();
  }

  circle(page, margin) {
    this.context.beginPath();
    this.context.arc(this.screenX(page), this.screenY(page), this.screenRadius(page) + margin, 0, 7);
  }

  // Draws the links between the pages in view. Past the limit, an even sample still shows where
  // they run. The index of a large wiki would be most of that sample, and says nothing.
  drawLinks(visible, strength) {
    const inView = new Set(visible);
    const ends = visible.map((page) => page.outbound.length > MAX_RELAXED_PAGES
      ? [] : page.outbound.filter((other) => inView.has(other)));
    const count = sum(ends, (others) => others.length);
    const stride = Math.ceil(count / MAX_LINKS_DRAWN);
    let seen = 0;
    this.context.strokeStyle = this.colour("edge");
    this.context.globalAlpha = strength * Math.max(0.06, Math.min(0.3, 3.5 / Math.sqrt(count)));
    visible.forEach((page, index) => {
      for (const other of ends[index]) if (seen++ % stride === 0) this.line(page, other);
    });
  }

  drawLinksOf(page) {
    const others = [...page.outbound, ...page.inbound].slice(0, MAX_LINKS_DRAWN);
    this.context.strokeStyle = this.colour("accent");
    this.context.globalAlpha = Math.min(0.7, 5 / Math.sqrt(others.length));
    for (const other of others) this.line(page, other);
  }

  drawPages(pages, alpha) {
    const { context } = this;
    context.globalAlpha = alpha;
    context.strokeStyle = this.colour("inset");
    for (const state of Object.keys(STATES).reverse()) {
      context.fillStyle = this.colour(state);
      for (const page of pages) {
        if (page.state !== state) continue;
        this.circle(page, 0);
        context.fill();
        if (this.screenRadius(page) > 3) context.stroke();
      }
    }
  }

  // So that colour is not the only sign.
  drawHalos(pages) {
    for (const page of pages) {
      this.context.strokeStyle = this.colour(page.state);
      this.circle(page, Math.min(3, this.screenRadius(page) / 2));
      this.context.stroke();
    }
  }

  drawRing(page) {
    Object.assign(this.context, { strokeStyle: this.colour("text"), lineWidth: 1.5, globalAlpha: 1 });
    this.circle(page, 3);
    this.context.stroke();
  }

  // A label is left out where it would cover an earlier one or, among few pages, a page.
  drawLabels(marked, pages) {
    const { context } = this;
    const taken = [];
    const dots = pages.length > 150 ? [] : pages.map((page) => {
      const radius = this.screenRadius(page) - 2;
      return { x: this.screenX(page), y: this.screenY(page), width: 2 * radius, height: 2 * radius };
    });
    const write = (whole, x, heights, obstacles) => {
      const text = whole.length > 30 ? `${whole.slice(0, 29)}…` : whole;
      const width = context.measureText(text).width + 6;
      x = Math.max(width / 2, Math.min(this.width - width / 2, x));
      const y = heights.find((y) => y > 8 && y < this.height - 30 && ![...taken, ...obstacles].some(
        (box) => Math.abs(box.x - x) < (box.width + width) / 2 && Math.abs(box.y - y) < box.height / 2 + 7));
      if (y === undefined) return false;
      taken.push({ x, y, width, height: 14 });
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
      return true;
    };
    const label = (page, obstacles) => {
      const [y, gap] = [this.screenY(page), this.screenRadius(page) + (page.doubted ? 12 : 9)];
      return write(page.title, this.screenX(page), [y + gap, y - gap], obstacles);
    };

    Object.assign(context, {
      globalAlpha: 1, textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3,
      font: `11px ${this.style.fontFamily}`,
      strokeStyle: this.colour("inset"), fillStyle: this.colour("text"),
    });
    for (const page of new Set(marked)) if (!label(page, dots)) label(page, []);
    if (this.discs.length > 1 && this.scale < 0.5) {
      for (const disc of this.discs.filter((disc) => this.inView(disc))) {
        const small = disc.radius * this.scale < 30;
        const y = this.screenY(disc) + (small ? disc.radius * this.scale + 2 : 0);
        write(disc.name, this.screenX(disc), [y], []);
      }
      return;
    }
    for (const page of pages.slice(0, 5 * MAX_LABELS)) {
      if (taken.length >= MAX_LABELS || marked.includes(page)) continue;
      if (!label(page, dots) && page.doubted) label(page, []);
    }
  }
}
