#pragma once

#include "base/async.h"
#include "compositor/layout.h"

#include <QProcessEnvironment>

namespace cere::compositor {

/// Hyprland or Sway, over its sockets. It holds no connection between calls, and a task may outlive it.
///
/// A `window` is the id of one in `layout()`; any other is `NotFound`. A `workspace` is a number or a name,
/// and is made if need be. A name that the compositor would read as a command is `InvalidParams`.
class Compositor {
public:
    /// Null on any other desktop.
    static std::unique_ptr<Compositor>
    detect(const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());

    /// What a `Watch` reports.
    enum class Event {
        Changed,  ///< Windows, workspaces, outputs or the focus. Titles do not count.
        Reloaded, ///< The configuration, which drops the rules that programs have set.
        Lost,     ///< The compositor cannot be reached. Nothing follows.
    };
    /// Reports events until it is destroyed, which the listener itself must not do.
    using Watch = std::unique_ptr<QObject>;
    using Listener = std::function<void(Event)>;

    Compositor() = default;
    virtual ~Compositor() = default;
    Q_DISABLE_COPY_MOVE(Compositor)

    /// "Hyprland" or "Sway".
    virtual QString name() const = 0;
    virtual Watch watch(Listener listener) const = 0;

    virtual Task<Result<Layout>> layout() const = 0;
    virtual bool givesCursor() const = 0;
    /// No event reports that the pointer has moved.
    virtual Task<Result<QPoint>> cursor() const = 0;

    virtual Task<Result<void>> focusWindow(QString window) const = 0;
    /// The view does not follow the window.
    virtual Task<Result<void>> moveToWorkspace(QString window, QString workspace) const = 0;
    virtual Task<Result<void>> switchWorkspace(QString workspace) const = 0;
    /// Takes the window out of the tiling, and puts it at `area`.
    virtual Task<Result<void>> floatWindow(QString window, QRect area) const = 0;
    /// Turns off the compositor's animations and blur for the layer surfaces named `cere-...`.
    virtual Task<Result<void>> leaveOwnLayersPlain() const = 0;
};

} // namespace cere::compositor
