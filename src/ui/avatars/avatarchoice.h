#pragma once

#include "avatars/catalog.h"
#include "ui/avatars/casting.h"
#include "ui/companion/puppet.h"
#include "ui/link/extensions.h"
#include "ui/link/rowmodel.h"

namespace cere::ui {

/// The gallery, and the avatar that is being tried in it. Nothing else changes until that is saved.
class AvatarChoice : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its card")
    Q_PROPERTY(cere::ui::RowModel* rows READ rows CONSTANT)
    Q_PROPERTY(int index READ index NOTIFY changed)
    Q_PROPERTY(QString name READ name NOTIFY changed)
    Q_PROPERTY(QString origin READ origin NOTIFY changed)
    Q_PROPERTY(QVariantMap colors READ colors NOTIFY changed)
    Q_PROPERTY(bool unsaved READ isUnsaved NOTIFY changed)
    Q_PROPERTY(bool removable READ isRemovable NOTIFY changed)
    Q_PROPERTY(bool adding MEMBER m_adding NOTIFY changed)
    /// Why the one that is tried cannot be drawn or saved.
    Q_PROPERTY(QString problem MEMBER m_problem NOTIFY changed)
    Q_PROPERTY(QString addingProblem MEMBER m_addingProblem NOTIFY changed)
    Q_PROPERTY(QString flaws MEMBER m_flaws NOTIFY changed)
    Q_PROPERTY(bool drawable READ isDrawable NOTIFY changed)
public:
    AvatarChoice(BrokerLink& link, Casting& casting, QObject* parent);

    RowModel* rows() { return &m_rows; }
    int index() const;
    QString name() const { return m_tried.name; }
    QString origin() const;
    QVariantMap colors() const;
    bool isUnsaved() const { return m_tried.id != m_casting.shown().id; }
    bool isRemovable() const { return m_tried.origin == avatars::Origin::Own; }
    bool isDrawable() const { return m_puppet != nullptr; }
    /// Null if it cannot be drawn.
    std::shared_ptr<Puppet> puppet() const { return m_puppet; }

    Q_INVOKABLE void tryOn(int index);
    Q_INVOKABLE void discard() { tryOnById(m_casting.shown().id); }
    Q_INVOKABLE void save();
    /// `place` is a path or a `file:` address.
    Q_INVOKABLE void add(const QString& place) { addFrom(place); }
    Q_INVOKABLE void remove();

signals:
    void changed();
    void puppetChanged();
    void added();

private:
    struct Face {
        QImage image; ///< Null if it cannot be drawn.
        QColor accent;
    };

    void tryOnById(const QString& id);
    void relist();
    void showRows();
    Task<> drawFace(avatars::Entry entry);
    Task<> addFrom(QString place);

    BrokerLink& m_link;
    Casting& m_casting;
    RowModel m_rows{{"avatarId", "name", "face", "accent", "broken", "shown"}, this};
    QList<avatars::Entry> m_entries;
    QHash<QString, Face> m_faces;
    QString m_shownId;
    avatars::Entry m_tried;
    std::shared_ptr<Puppet> m_puppet;
    QString m_problem;
    QString m_addingProblem;
    QString m_flaws;
    bool m_adding = false;
};

void mountAvatars(Extensions& extensions, BrokerLink& link, Casting& casting);

} // namespace cere::ui
