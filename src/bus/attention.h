#pragma once

#include "base/result.h"

#include <QDBusConnection>

/// Errands that last until standard input closes, so that none outlives the broker.
namespace cere::attention {

/// Has logind count the computer as busy.
Result<void> inhibitIdleness();

/// Shows the heading and the text that come on standard input as a JSON array, and prints a line if the user
/// clicks the notification.
class Announcement : public QObject {
    Q_OBJECT
public:
    explicit Announcement(QDBusConnection bus) : m_bus(std::move(bus)) {}

    Result<void> run(bool aloud);

private slots:
    void invoked(uint id) const;
    void closed(uint id) const;

private:
    QDBusConnection m_bus;
    uint m_id = 0;
};

} // namespace cere::attention
