#pragma once

#include "protocol/scripts.h"
#include "ui/link/brokerlink.h"
#include "ui/link/rowmodel.h"

namespace cere::ui {

/// The list of saved scripts in Settings, and the form for one of them.
class ScriptEditor : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its card")
    Q_PROPERTY(cere::ui::RowModel* scripts READ scripts CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* arguments READ arguments CONSTANT)
    Q_PROPERTY(bool editing MEMBER m_editing NOTIFY changed)
    Q_PROPERTY(QString name MEMBER m_name NOTIFY changed)
    Q_PROPERTY(QString program MEMBER m_program NOTIFY changed)
    Q_PROPERTY(QString folder MEMBER m_folder NOTIFY changed)
    Q_PROPERTY(QString limit MEMBER m_limit NOTIFY changed)
    Q_PROPERTY(QString error MEMBER m_error NOTIFY changed)
public:
    ScriptEditor(BrokerLink& link, QObject* parent);

    RowModel* scripts() { return &m_scriptRows; }
    RowModel* arguments() { return &m_argumentRows; }

    /// With an empty name, it begins a new script.
    Q_INVOKABLE void edit(const QString& name);
    Q_INVOKABLE void addArgument();
    Q_INVOKABLE void setArgument(int index, const QString& text);
    Q_INVOKABLE void removeArgument(int index);
    Q_INVOKABLE void save();
    Q_INVOKABLE void cancel();
    Q_INVOKABLE void remove(const QString& name);

signals:
    void changed();

private:
    void show(const QList<protocol::Script>& scripts);
    void conclude(const QString& error);

    BrokerLink& m_link;
    QList<protocol::Script> m_scripts;
    RowModel m_scriptRows{{"name", "command", "reviewed"}, this};
    RowModel m_argumentRows{{"key", "value"}, this};
    QList<RowModel::Row> m_arguments;
    int m_lastKey = 0;
    bool m_editing = false;
    QString m_replaces;
    QString m_name;
    QString m_program;
    QString m_folder;
    QString m_limit;
    QString m_error;
};

} // namespace cere::ui
