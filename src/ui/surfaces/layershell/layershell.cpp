#include "ui/surfaces/layershell/layershell.h"

#include "base/result.h"

#include <LayerShellQt/Window>
#include <QGuiApplication>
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

class LayerShellSurfaces : public Surfaces {
public:
    QString name() const override { return u"layer-shell"_s; }
    Dragging dragging() const override { return Dragging::WithStandIn; }

    void adopt(QWindow& window, Role role) override {
        window.setFlag(Qt::FramelessWindowHint);
        auto* layer = Layer::get(&window);
        layer->setScope(role == Role::Pet     ? u"cere-pet"_s
                        : role == Role::Panel ? u"cere-panel"_s
                                              : u"cere-popup"_s);
        layer->setLayer(Layer::LayerOverlay);
        layer->setAnchors({Layer::AnchorTop, Layer::AnchorLeft});
        layer->setExclusiveZone(-1);
        layer->setCloseOnDismissed(false);
        // Hyprland focuses an on-demand surface as it appears. Sway waits for a click, unless it is
        // exclusive.
        const auto typing =
            m_isSway ? Layer::KeyboardInteractivityExclusive : Layer::KeyboardInteractivityOnDemand;
        layer->setKeyboardInteractivity(role == Role::Panel ? typing : Layer::KeyboardInteractivityNone);
    }

    void place(QWindow& window, const QRect& area) override {
        auto* screen = QGuiApplication::screenAt(area.center());
        if (screen == nullptr)
            screen = window.screen();
        const bool reopen = window.isVisible() && screen != window.screen();
        if (reopen)
            window.hide(); // A layer surface belongs to one output for life.
        window.setScreen(screen);
        window.setGeometry(area);
        const auto offset = area.topLeft() - screen->geometry().topLeft();
        Layer::get(&window)->setMargins({offset.x(), offset.y(), 0, 0});
        if (reopen)
            window.show();
        window.requestUpdate(); // Margins take effect with the next frame.
    }

    /// Hyprland keeps a pressed pointer with its surface only while some surface has the keyboard.
    void holdPointer(QWindow& window, bool held) override {
        if (m_isSway)
            return;
        Layer::get(&window)->setKeyboardInteractivity(held ? Layer::KeyboardInteractivityOnDemand
                                                           : Layer::KeyboardInteractivityNone);
        window.requestUpdate();
    }

private:
    bool m_isSway = !qEnvironmentVariableIsEmpty("SWAYSOCK");
};

} // namespace

std::unique_ptr<Surfaces> makeLayerShellSurfaces() {
    return compositorHasLayerShell() ? std::make_unique<LayerShellSurfaces>() : nullptr;
}

} // namespace cere::ui
