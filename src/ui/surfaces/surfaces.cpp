#include "ui/surfaces/surfaces.h"

#include "ui/surfaces/layershell/layershell.h"
#include "ui/surfaces/placement.h"
#include "ui/surfaces/x11.h"

#include <QCursor>
#include <QGuiApplication>
#include <QWindow>

namespace cere::ui {
namespace {

/// Windows that the window system manages: X11, or Wayland without layer shell.
class WindowSurfaces : public Surfaces {
public:
    QString name() const override { return isX11() ? u"x11"_s : u"windows"_s; }
    Dragging dragging() const override { return isX11() ? Dragging::Directly : Dragging::ByCompositor; }

    void adopt(QWindow& window, Role role) override {
        const bool onTop = keepsOnTop() || role == Role::Bubble || role == Role::Popup;
        Qt::WindowFlags flags =
            Qt::FramelessWindowHint | (onTop ? Qt::Tool | Qt::WindowStaysOnTopHint : Qt::Window);
        if (role != Role::Panel)
            flags |= Qt::WindowDoesNotAcceptFocus;
        // "Stays on top" alone loses to a fullscreen window.
        if (role != Role::Panel && onTop && isX11())
            flags |= Qt::X11BypassWindowManagerHint;
        window.setFlags(flags);
    }

    void place(QWindow& window, const QRect& area) override {
        placement::fixSize(window, area.size());
        window.setGeometry(area);
    }

    /// XWayland sees the pointer only over its own windows.
    bool givesPointer() const override { return isX11() && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"); }

    Task<std::optional<QPoint>> pointer() const override {
        co_return givesPointer() ? std::optional{QCursor::pos()} : std::nullopt;
    }

    Task<bool> showsFullscreen() const override { co_return isX11() && x11ShowsFullscreen(); }

private:
    static bool isX11() { return QGuiApplication::platformName() == "xcb"_L1; }
};

} // namespace

std::unique_ptr<Surfaces> Surfaces::choose() {
    const auto requested = qEnvironmentVariable("QT_QPA_PLATFORM");
    const bool waylandAllowed = requested.isEmpty() || requested.startsWith("wayland"_L1);
    if (!waylandAllowed || qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        return std::make_unique<WindowSurfaces>();

    auto layerShell = makeLayerShellSurfaces();
    // A plain Wayland window can neither place itself nor stay on top, so XWayland is the better second.
    qputenv("QT_QPA_PLATFORM",
            layerShell || qEnvironmentVariableIsEmpty("DISPLAY") ? "wayland" : "xcb;wayland");
    return layerShell ? std::move(layerShell) : std::make_unique<WindowSurfaces>();
}

} // namespace cere::ui
