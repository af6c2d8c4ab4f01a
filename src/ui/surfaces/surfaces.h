#pragma once

#include <QRect>

#include <memory>

class QWindow;

namespace cere::ui {

/// How Cere's floating windows get onto this desktop: layer shell, X11, or plain windows.
class Surfaces {
public:
    enum class Role {
        Pet,   ///< Above everything, and never given the keyboard.
        Panel, ///< Above other windows, with the keyboard.
        Popup, ///< Like the pet, and short-lived.
    };
    enum class Dragging {
        Directly,     ///< The window can move under the pointer.
        WithStandIn,  ///< Pointer positions are reliable only on a surface that stays still.
        ByCompositor, ///< The program cannot place windows at all.
    };

    /// Call this before the application object exists, since it chooses Qt's platform.
    static std::unique_ptr<Surfaces> choose();

    Surfaces() = default;
    virtual ~Surfaces() = default;
    Q_DISABLE_COPY_MOVE(Surfaces)

    virtual QString name() const = 0;
    virtual Dragging dragging() const = 0;
    /// Call this before `window` is first shown.
    virtual void adopt(QWindow& window, Role role) = 0;
    /// Puts `window` at `area`, in the desktop's logical pixels.
    virtual void place(QWindow& window, const QRect& area) = 0;
    /// Call this at the start and the end of a drag.
    virtual void holdPointer(QWindow& /*window*/, bool /*held*/) {}
};

} // namespace cere::ui
