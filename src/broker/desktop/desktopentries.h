#pragma once

#include "protocol/desk.h"

namespace cere::desktop {

struct DesktopEntry {
    protocol::Application application;
    QString path;
    QString command; ///< Its Exec line, only to be shown.
};

/// What decides which entries are shown, and in which words.
struct Audience {
    QByteArrayList locales; ///< The closest first, such as "de_AT" and "de".
    QStringList desktops;

    static Audience current();
};

/// Reads a desktop file. Gives nothing unless it is an application that belongs in a menu.
std::optional<DesktopEntry> parseDesktopEntry(QByteArrayView content, const Audience& audience);

/// The applications under `folders`, by name. An entry in an earlier folder hides its namesakes.
QList<DesktopEntry> findDesktopEntries(const QStringList& folders, const Audience& audience);

} // namespace cere::desktop
