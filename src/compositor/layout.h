#pragma once

#include <QList>
#include <QRect>
#include <QString>

/// What a compositor shows. Areas are in the desktop's logical pixels. Titles and names come from other
/// programs, so they are untrusted text.
namespace cere::compositor {

struct Window {
    QString id;
    QString title;
    QString application; ///< Its app id or class.
    qint64 pid = 0;
    QString workspace;
    QRect area;
    bool visible = false; ///< Its workspace is on an output now.
    bool focused = false;
    bool floating = false;
    bool fullscreen = false;
};

struct Workspace {
    QString name; ///< A numbered one is named by its number.
    QString output;
    bool visible = false;
    bool focused = false;
};

struct Output {
    QString name;
    QRect area;
    double scale = 1;
    bool focused = false;
};

struct Layout {
    QList<Output> outputs;
    QList<Workspace> workspaces;
    QList<Window> windows;

    bool showsFullscreen() const {
        return std::ranges::any_of(windows, [](const Window& one) { return one.visible && one.fullscreen; });
    }
};

} // namespace cere::compositor
