#pragma once

#include "broker/desktop/windows.h"

namespace cere::desktop {

/// Pictures of the focused display, kept in the state folder.
class Captures {
public:
    explicit Captures(const Windows& windows) : m_windows(windows) {}

    /// With `edit`, only what the user saves in Satty is kept. Gives the file's path.
    Task<Result<QString>> take(bool edit, std::stop_token stop);
    static Result<void> remove(const protocol::CaptureFile& file);

private:
    const Windows& m_windows;
    bool m_taking = false;
};

} // namespace cere::desktop
