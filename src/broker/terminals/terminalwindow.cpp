#include "broker/terminals/terminalwindow.h"

#include "base/process.h"
#include "base/procfs.h"
#include "compositor/compositor.h"

namespace cere::terminalwindow {
namespace {

using protocol::TerminalOrigin;

bool isInTmux(const TerminalOrigin& origin) {
    return origin.tmux.value.startsWith(u'/') && origin.pane.value.startsWith(u'%');
}

Task<QString> tmux(TerminalOrigin origin, QStringList arguments) {
    const QStringList server{u"-S"_s, origin.tmux.value.section(u',', 0, -3)};
    const auto ran = co_await runProcess({.program = u"tmux"_s, .arguments = server + arguments}, 2s);
    co_return ran ? ran->out : QString{};
}

/// The processes that show the agent: itself, or the tmux clients that have its pane in front.
Task<QStringList> viewersOf(TerminalOrigin origin) {
    if (!isInTmux(origin))
        co_return QStringList{QString::number(origin.pid.value)};
    const auto clients = co_await tmux(origin, {u"list-clients"_s, u"-F"_s, u"#{pane_id} #{client_pid}"_s});
    QStringList viewers;
    for (const auto& client : clients.split(u'\n')) {
        if (client.section(u' ', 0, 0) == origin.pane.value)
            viewers.append(client.section(u' ', 1));
    }
    co_return viewers;
}

/// The windows of the nearest ancestor that has any.
QList<compositor::Window> windowsAbove(const QStringList& viewers, const compositor::Layout& layout) {
    QList<compositor::Window> found;
    for (const auto& viewer : viewers) {
        for (pid_t pid = viewer.toInt(); pid > 1 && found.isEmpty(); pid = parentOf(pid))
            std::ranges::copy_if(layout.windows, std::back_inserter(found),
                                 [pid](const compositor::Window& window) { return window.pid == pid; });
    }
    return found;
}

} // namespace

Task<QString> focused(TerminalOrigin origin) {
    const auto desktop = compositor::Compositor::detect();
    if (!desktop)
        co_return {};
    const auto layout = (co_await desktop->layout()).value_or(compositor::Layout{});
    for (const auto& window : windowsAbove(co_await viewersOf(origin), layout)) {
        if (window.focused)
            co_return window.id;
    }
    co_return {};
}

Task<Result<void>> focus(TerminalOrigin origin, QString lastUsed) {
    if (isInTmux(origin)) {
        const auto pane = origin.pane.value;
        co_await tmux(origin, {u"select-window"_s, u"-t"_s, pane, u";"_s, u"select-pane"_s, u"-t"_s, pane});
        if ((co_await viewersOf(origin)).isEmpty())
            co_await tmux(origin, {u"switch-client"_s, u"-t"_s, pane});
    }
    const auto desktop = compositor::Compositor::detect();
    if (!desktop && isInTmux(origin))
        co_return {};
    if (!desktop)
        co_return fail(ErrorCode::Unavailable, u"Focusing a terminal's window needs Hyprland or Sway."_s);
    const auto layout = co_await desktop->layout();
    if (!layout)
        co_return fail(layout.error());
    const auto windows = windowsAbove(co_await viewersOf(origin), *layout);
    if (windows.isEmpty())
        co_return fail(ErrorCode::NotFound,
                       u"That terminal has no window on this desktop. It may be detached or remote."_s);
    const bool known = std::ranges::find(windows, lastUsed, &compositor::Window::id) != windows.end();
    co_return co_await desktop->focusWindow(known ? lastUsed : windows.first().id);
}

} // namespace cere::terminalwindow
