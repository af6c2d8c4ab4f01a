#pragma once

#include "compositor/compositor.h"

#include <QRect>

#include <memory>

class QScreen;
class QWindow;

namespace cere::ui {

/// How Cere's floating windows get onto this desktop: layer shell, X11, or plain windows.
class Surfaces {
public:
    enum class Role {
        Pet,    ///< Never given the keyboard.
        Bubble, ///< Like the pet, and short-lived.
        Panel,  ///< With the keyboard.
        Popup,  ///< Like a bubble, but above everything even while she is not.
    };
    enum class Dragging {
        Directly,    ///< The window can move under the pointer, and lie on several outputs.
        WithStandIn, ///< A surface belongs to one output, and gets reliable positions only while it is still.
        ByCompositor, ///< The program cannot place windows at all.
    };

    /// Call this before the application object exists, since it chooses Qt's platform.
    static std::unique_ptr<Surfaces> choose();

    Surfaces() = default;
    virtual ~Surfaces() = default;
    Q_DISABLE_COPY_MOVE(Surfaces)

    virtual QString name() const = 0;
    virtual Dragging dragging() const = 0;
    /// Null unless the windows are on a compositor that Cere can talk to.
    virtual const compositor::Compositor* compositor() const { return nullptr; }

    bool keepsOnTop() const { return m_keepsOnTop; }
    /// It holds for windows that are adopted afterwards.
    void setKeepsOnTop(bool keep) { m_keepsOnTop = keep; }

    /// Call this before `window` is first shown.
    virtual void adopt(QWindow& window, Role role) = 0;
    /// Puts `window` at `area`, in the desktop's logical pixels.
    virtual void place(QWindow& window, const QRect& area) = 0;
    /// The same for a window that stays on `screen`, and may reach past its edge.
    virtual void placeOn(QWindow& window, const QRect& area, QScreen& /*screen*/) { place(window, area); }
    /// Call this when a drag of `window` becomes possible, and when it no longer is.
    virtual void expectDrag(QWindow& /*window*/, bool /*expected*/) {}

    virtual bool givesPointer() const = 0;
    /// Where the pointer is, if that is known.
    virtual Task<std::optional<QPoint>> pointer() const = 0;
    virtual Task<bool> showsFullscreen() const = 0;

private:
    bool m_keepsOnTop = true;
};

} // namespace cere::ui
