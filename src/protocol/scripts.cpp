#include "protocol/scripts.h"

#include <QRegularExpression>

namespace cere::protocol {

QString commandLine(const ScriptDefinition& definition) {
    static const QRegularExpression plain{uR"(\A[\w@%+=:,./-]+\z)"_s};
    auto words = QStringList{definition.program.value} + definition.arguments;
    for (auto& word : words) {
        if (!plain.match(word).hasMatch())
            word = u'\'' + word.replace("'"_L1, R"('\'')"_L1) + u'\'';
    }
    return words.join(u' ');
}

} // namespace cere::protocol
