#include "broker/desktop/windows.h"

#include "base/text.h"

namespace cere::desktop {
namespace {

auto noCompositor() {
    return fail(ErrorCode::Unavailable, u"Windows and workspaces need Hyprland or Sway."_s);
}

} // namespace

Task<Result<protocol::WindowList>> Windows::list() const {
    const auto layout = m_compositor ? co_await m_compositor->layout() : noCompositor();
    if (!layout)
        co_return fail(layout.error());
    protocol::WindowList list;
    for (const auto& workspace : layout->workspaces) {
        list.workspaces.append(workspace.name);
        if (workspace.focused)
            list.focusedWorkspace = workspace.name;
    }
    const auto order = [](const QString& name) {
        bool isNumber = false;
        const int number = name.toInt(&isNumber);
        return std::tuple{!isNumber, number, name};
    };
    std::ranges::sort(list.workspaces, {}, order);
    for (const auto& window : layout->windows) {
        list.windows.append({.id = window.id,
                             .title = text::elided(window.title.simplified(), 300),
                             .application = text::elided(window.application.simplified(), 100),
                             .workspace = window.workspace,
                             .focused = window.focused});
    }
    std::ranges::sort(list.windows, {}, [&](const protocol::DeskWindow& window) {
        return std::pair{order(window.workspace), window.id};
    });
    co_return list;
}

Task<Result<protocol::DeskWindow>> Windows::find(QString id) const {
    const auto all = co_await list();
    if (!all)
        co_return fail(all.error());
    const auto found = std::ranges::find(all->windows, id.trimmed(), &protocol::DeskWindow::id);
    if (found == all->windows.end())
        co_return fail(ErrorCode::NotFound, u"There is no window “%1”. It may have closed."_s.arg(id));
    co_return *found;
}

Task<Result<void>> Windows::focus(protocol::WindowRef ref) const {
    co_return m_compositor ? co_await m_compositor->focusWindow(ref.window.value.trimmed()) : noCompositor();
}

Task<Result<void>> Windows::move(protocol::MoveWindowParams params) const {
    co_return m_compositor ? co_await m_compositor->moveToWorkspace(params.window.value.trimmed(),
                                                                    params.workspace.value.trimmed())
                           : noCompositor();
}

Task<Result<void>> Windows::switchTo(protocol::WorkspaceRef ref) const {
    co_return m_compositor ? co_await m_compositor->switchWorkspace(ref.workspace.value.trimmed())
                           : noCompositor();
}

Task<QString> Windows::focusedOutput() const {
    const auto layout = m_compositor ? co_await m_compositor->layout() : noCompositor();
    for (const auto& output : layout.value_or(compositor::Layout{}).outputs) {
        if (output.focused)
            co_return output.name;
    }
    co_return {};
}

compositor::Compositor::Watch Windows::watch(std::function<void()> changed) const {
    if (!m_compositor)
        return {};
    return m_compositor->watch([changed = std::move(changed)](compositor::Compositor::Event) { changed(); });
}

} // namespace cere::desktop
