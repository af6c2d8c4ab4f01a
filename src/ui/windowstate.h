#pragma once

#include "ui/companion/pet.h"

#include <QSettings>

namespace cere::ui {

/// What the interface remembers by itself, in `windows.ini`, because it needs it before the broker answers.
class WindowState {
public:
    WindowState();

    std::optional<QPoint> position() const;
    void setPosition(QPoint position);
    /// A copy of the settings as they last were.
    Pet::Manner manner() const;
    void setManner(const Pet::Manner& manner);
    QString conversation() const;
    void setConversation(const QString& conversation);

private:
    QSettings m_file;
};

} // namespace cere::ui
