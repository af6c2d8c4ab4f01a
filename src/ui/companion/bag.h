#pragma once

#include <QRandomGenerator>
#include <QStringList>

namespace cere::ui {

/// Deals every entry once before any comes again, and never the same twice running.
class Bag {
public:
    explicit Bag(QStringList entries = {}) : m_entries(std::move(entries)) {}

    bool isEmpty() const { return m_entries.isEmpty(); }
    /// Of those that are left, a preferred one is three times as likely as another.
    QString draw(QRandomGenerator& random, const QStringList& preferred = {});
    /// Refills it, and deals its first entry.
    QString drawFirst();

private:
    QStringList m_entries;
    QStringList m_left;
    QString m_last;
};

} // namespace cere::ui
