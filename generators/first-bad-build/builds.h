#pragma once

bool is_bad(int build);
int first_bad(int n);
