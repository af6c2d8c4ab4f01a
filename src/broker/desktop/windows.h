#pragma once

#include "compositor/compositor.h"
#include "protocol/desk.h"

namespace cere::desktop {

/// Windows and workspaces, where the compositor is one that Cere knows.
class Windows {
public:
    Task<Result<protocol::WindowList>> list() const;
    Task<Result<protocol::DeskWindow>> find(QString id) const;
    Task<Result<void>> focus(protocol::WindowRef ref) const;
    Task<Result<void>> move(protocol::MoveWindowParams params) const;
    Task<Result<void>> switchTo(protocol::WorkspaceRef ref) const;

    /// Empty if it is not known.
    Task<QString> focusedOutput() const;
    /// Null without a compositor.
    compositor::Compositor::Watch watch(std::function<void()> changed) const;

private:
    std::unique_ptr<compositor::Compositor> m_compositor = compositor::Compositor::detect();
};

} // namespace cere::desktop
