import Jumps.Statements

/-! # The little that is needed about primes -/
namespace Jumps

variable {n m p k : Nat}

theorem exists_prime_factor (hn : 2 ≤ n) : ∃ p, IsPrime p ∧ p ∣ n := by
  induction n using Nat.strongRecOn with
  | ind n ih =>
    by_cases prime : IsPrime n
    · exact ⟨n, prime, Nat.dvd_refl n⟩
    · obtain ⟨k, divisor, _, _⟩ : ∃ k, k ∣ n ∧ k ≠ 1 ∧ k ≠ n := by simpa [IsPrime, hn] using prime
      have := Nat.le_of_dvd (by omega) divisor
      have := Nat.pos_of_dvd_of_pos divisor (by omega)
      obtain ⟨p, hp, factor⟩ := ih k (by omega) (by omega)
      exact ⟨p, hp, Nat.dvd_trans factor divisor⟩

theorem IsPrime.coprime (hp : IsPrime p) (h : ¬ p ∣ m) : Nat.Coprime p m :=
  (hp.2 _ (Nat.gcd_dvd_left p m)).resolve_right fun same => h (same ▸ Nat.gcd_dvd_right p m)

theorem exists_exact_power (hp : 2 ≤ p) (hn : 0 < n) : ∃ k m, n = p ^ k * m ∧ ¬ p ∣ m := by
  induction n using Nat.strongRecOn with
  | ind n ih =>
    by_cases divides : p ∣ n
    · obtain ⟨rest, rfl⟩ := divides
      have positive : 0 < rest := Nat.pos_of_mul_pos_left hn
      obtain ⟨k, m, rfl, free⟩ := ih rest ((Nat.lt_mul_iff_one_lt_left positive).mpr hp) positive
      exact ⟨k + 1, m, by rw [Nat.pow_succ', Nat.mul_assoc], free⟩
    · exact ⟨0, n, by simp, divides⟩

/-- If `n` does not divide `m`, then nor does one of the prime powers that divide `n` exactly. -/
theorem dvd_of_prime_powers (hn : 0 < n) (h : ∀ p k, IsPrime p → p ^ k ∣ n → ¬ p ^ (k + 1) ∣ n → p ^ k ∣ m) :
    n ∣ m := by
  obtain ⟨rest, split⟩ := Nat.gcd_dvd_left n m
  by_cases whole : rest = 1
  · rw [whole, Nat.mul_one] at split
    exact split ▸ Nat.gcd_dvd_right n m
  · have : 0 < rest := Nat.pos_of_mul_pos_left (split ▸ hn)
    obtain ⟨p, hp, factor⟩ := exists_prime_factor (n := rest) (by omega)
    obtain ⟨k, free, exact_power, not_divisible⟩ := exists_exact_power hp.1 hn
    have divides : p ^ k ∣ n := ⟨free, exact_power⟩
    have no_more : ¬ p ^ (k + 1) ∣ n := by
      rwa [exact_power, Nat.pow_succ, Nat.mul_dvd_mul_iff_left (Nat.pow_pos (by have := hp.1; omega))]
    have more := Nat.mul_dvd_mul (Nat.dvd_gcd divides (h p k hp divides no_more)) factor
    exact absurd (split ▸ more) no_more

/-- A divisor of `n` that lacks a prime power of `n` divides `n / p`. -/
theorem dvd_div_prime {g : Nat} (hp : IsPrime p) (power : p ^ k ∣ n) (divisor : g ∣ n) (lacks : ¬ p ^ k ∣ g) :
    g ∣ n / p := by
  obtain ⟨rest, rfl⟩ := divisor
  have factor : p ∣ rest := Decidable.byContradiction fun free =>
    lacks (((hp.coprime free).pow_left k).dvd_of_dvd_mul_right power)
  exact ⟨rest / p, Nat.mul_div_assoc g factor⟩

end Jumps
