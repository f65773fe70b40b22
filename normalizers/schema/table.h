/* The generated table, and the notation that it is written in. Other files use builtin.h. */
#ifndef KUBECANON_TABLE_H
#define KUBECANON_TABLE_H

#include "normalizers/schema/builtin.h"
#include "src/base/memory.h"

/* The built-in kinds, in order of name, then of API version. */
extern const Kind table_kinds[];
extern const size_t table_kind_count;

/* The built-in structs, in order of name. Of a struct whose defaults differ between kinds, this
 * holds the usual form. */
extern const Schema *const table_structs[];
extern const size_t table_struct_count;

#define FIELDS(array) .fields = (array), .field_count = COUNT_OF(array)
#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A tree's nodes are not const, but nobody writes to a default. */
#define ITEM(constant) ((Value *)(constant))
#define MEMBER(key, constant)                                                                      \
    { {(key), sizeof(key) - 1}, ITEM(constant) }
#define CONST_LIST(...)                                                                            \
    (&(const Value){.type = VALUE_LIST,                                                            \
                    .count = COUNT_OF(((Value *[]){__VA_ARGS__})),                                 \
                    .items = (Value *[]){__VA_ARGS__}})
#define CONST_MAP(...)                                                                             \
    (&(const Value){.type = VALUE_MAP,                                                             \
                    .count = COUNT_OF(((Member[]){__VA_ARGS__})),                                  \
                    .members = (Member[]){__VA_ARGS__}})
#define CONST_EMPTY_MAP (&(const Value){.type = VALUE_MAP})

#endif
