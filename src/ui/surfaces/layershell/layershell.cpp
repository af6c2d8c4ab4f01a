#include "ui/surfaces/layershell/layershell.h"

#include "ui/surfaces/floater.h"
#include "ui/surfaces/placement.h"

#include <LayerShellQt/Window>
#include <QGuiApplication>
#include <QPaintDeviceWindow>
#include <QScreen>

#include <wayland-client.h>

namespace cere::ui {
namespace {

using Layer = LayerShellQt::Window;

bool compositorHasLayerShell() {
    auto* display = wl_display_connect(nullptr);
    if (display == nullptr)
        return false;
    static constexpr wl_registry_listener listener{
        .global =
            [](void* found, wl_registry*, uint32_t, const char* interface, uint32_t) {
                *static_cast<bool*>(found) |= std::string_view{interface} == "zwlr_layer_shell_v1";
            },
        .global_remove = [](void*, wl_registry*, uint32_t) {}};
    bool found = false;
    auto* registry = wl_display_get_registry(display);
    wl_registry_add_listener(registry, &listener, &found);
    wl_display_roundtrip(display);
    wl_registry_destroy(registry);
    wl_display_disconnect(display);
    return found;
}

constexpr auto dragExpected = "cereExpectsDrag";

void setKeyboard(QWindow& window, Layer::KeyboardInteractivity interactivity) {
    if (Layer::get(&window)->keyboardInteractivity() == interactivity)
        return;
    Layer::get(&window)->setKeyboardInteractivity(interactivity);
    // It takes effect with the next frame, and a raster window with nothing to repaint sends none.
    if (auto* raster = qobject_cast<QPaintDeviceWindow*>(&window))
        raster->update();
}

/// Hyprland keeps a pressed pointer with its surface only while some surface has the keyboard. So where no
/// window has it, she offers to take it, and gets it with the pointer's next movement.
Task<> offerToTakeIdleKeyboard(const compositor::Compositor* hyprland, QPointer<QWindow> window) {
    const auto layout = co_await hyprland->layout();
    if (window && window->property(dragExpected).toBool() && QGuiApplication::focusWindow() == nullptr &&
        layout && std::ranges::none_of(layout->windows, &compositor::Window::focused))
        setKeyboard(*window, Layer::KeyboardInteractivityOnDemand);
}

class LayerShellSurfaces : public Surfaces {
public:
    QString name() const override { return u"layer-shell"_s; }
    Dragging dragging() const override { return Dragging::WithStandIn; }
    const compositor::Compositor* compositor() const override { return m_compositor.get(); }

    void adopt(QWindow& window, Role role) override {
        window.setFlag(Qt::FramelessWindowHint);
        if (role == Role::Panel && !keepsOnTop()) {
            window.setProperty(ordinary, true);
            if (m_compositor)
                new Floater{window, *m_compositor};
            return;
        }
        auto* layer = Layer::get(&window);
        layer->setScope(role == Role::Pet     ? u"cere-pet"_s
                        : role == Role::Panel ? u"cere-panel"_s
                                              : u"cere-popup"_s);
        // As an ordinary window she would take the focus, and the clicks on her transparent corners.
        layer->setLayer(keepsOnTop() || role == Role::Popup ? Layer::LayerOverlay : Layer::LayerTop);
        layer->setAnchors({Layer::AnchorTop, Layer::AnchorLeft});
        layer->setExclusiveZone(-1);
        layer->setCloseOnDismissed(false);
        // Hyprland focuses an on-demand surface as it appears. Sway waits for a click, unless it is
        // exclusive.
        const auto typing =
            isOn("Sway"_L1) ? Layer::KeyboardInteractivityExclusive : Layer::KeyboardInteractivityOnDemand;
        layer->setKeyboardInteractivity(role == Role::Panel ? typing : Layer::KeyboardInteractivityNone);
    }

    void place(QWindow& window, const QRect& area) override {
        if (window.property(ordinary).toBool()) {
            placement::fixSize(window, area.size());
            window.resize(area.size());
            if (auto* floater = window.findChild<Floater*>())
                floater->setArea(area);
            return;
        }
        auto* screen = placement::screenAt(area);
        if (screen == nullptr)
            return;
        const bool reopen = window.isVisible() && screen != window.screen();
        if (reopen)
            window.hide(); // A layer surface belongs to one output for life.
        placeOn(window, area, *screen);
        if (reopen)
            window.show();
    }

    void placeOn(QWindow& window, const QRect& area, QScreen& screen) override {
        if (!window.isVisible() || window.size() != area.size()) {
            // Qt chooses a new window's output by its geometry.
            window.setScreen(&screen);
            window.setGeometry({placement::within(area, screen.geometry()).topLeft(), area.size()});
        }
        const auto offset = area.topLeft() - screen.geometry().topLeft();
        Layer::get(&window)->setMargins({offset.x(), offset.y(), 0, 0});
        window.requestUpdate(); // Margins take effect with the next frame.
    }

    void expectDrag(QWindow& window, bool expected) override {
        if (!isOn("Hyprland"_L1))
            return;
        window.setProperty(dragExpected, expected);
        if (expected)
            offerToTakeIdleKeyboard(m_compositor.get(), &window);
        else
            setKeyboard(window, Layer::KeyboardInteractivityNone);
    }

    bool givesPointer() const override { return m_compositor && m_compositor->givesCursor(); }

    Task<std::optional<QPoint>> pointer() const override {
        if (!givesPointer())
            co_return std::nullopt;
        const auto cursor = co_await m_compositor->cursor();
        co_return cursor ? std::optional{*cursor} : std::nullopt;
    }

    Task<bool> showsFullscreen() const override {
        if (!m_compositor)
            co_return false;
        const auto layout = co_await m_compositor->layout();
        co_return layout && layout->showsFullscreen();
    }

private:
    static constexpr auto ordinary = "cereOrdinaryWindow";

    bool isOn(QLatin1StringView name) const { return m_compositor && m_compositor->name() == name; }

    std::unique_ptr<compositor::Compositor> m_compositor = compositor::Compositor::detect();
};

} // namespace

std::unique_ptr<Surfaces> makeLayerShellSurfaces() {
    return compositorHasLayerShell() ? std::make_unique<LayerShellSurfaces>() : nullptr;
}

} // namespace cere::ui
